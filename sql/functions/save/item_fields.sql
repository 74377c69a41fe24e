-- The public fields of one item of a save.
CREATE OR REPLACE FUNCTION item_fields() RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT '{
        "content": {"type": "string"},
        "vector": {"type": "string"},
        "passages": {"type": "integer", "minimum": 1, "maximum": 2000},
        "space": {"type": "string", "format": "space"},
        "origin": {"enum": ["external", "agent", "operator"]},
        "classification": {"enum": ["public", "internal", "confidential", "restricted"]},
        "supersedes": {"type": "string", "format": "uuid"},
        "derived_from": {"type": "array", "maxItems": 200, "items": {"type": "string", "format": "uuid"}},
        "allow_truncation_marker": {"type": "boolean"}
    }'::jsonb
$$;
