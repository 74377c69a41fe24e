-- What a memory may say beside its text. It travels and is kept with the text, off the ledger.
CREATE OR REPLACE FUNCTION detail_fields() RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT '{
        "summary": {"type": "string", "maxLength": 500},
        "at": {"type": "string", "format": "date-time"},
        "thread": {"type": "string", "maxLength": 300},
        "speaker": {"type": "string", "maxLength": 200},
        "tags": {"type": "array", "maxItems": 100, "items": {"type": "string", "minLength": 1, "maxLength": 200}},
        "entities": {"type": "array", "maxItems": 200, "items": {
            "type": ["string", "object"], "minLength": 1, "maxLength": 200, "required": ["name"], "properties": {
                "name": {"type": "string", "minLength": 1, "maxLength": 200},
                "type": {"type": "string", "maxLength": 100}}}},
        "metadata": {"type": "object"}
    }'::jsonb
$$;
