-- A card's fields. Lengths are counted after one_line has collapsed the white space of all but the body.
CREATE OR REPLACE FUNCTION card_format() RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT '{"type": "object", "required": ["title", "bullets", "conclusion", "sources"], "properties": {
        "title": {"type": "string", "minLength": 1, "maxLength": 80},
        "bullets": {"type": "array", "minItems": 3, "maxItems": 5,
            "items": {"type": "string", "minLength": 1, "maxLength": 120}},
        "conclusion": {"type": "string", "minLength": 1, "maxLength": 200},
        "sources": {"type": "array", "minItems": 1, "maxItems": 100, "items": {"type": "string", "format": "uuid"},
            "description": "The ids of the memories that the card was written from. Only their number is published."},
        "source_count": {"type": "integer", "description": "If given, the number of different sources."},
        "tags": {"type": "array", "maxItems": 3, "items": {"type": "string", "minLength": 1, "maxLength": 20},
            "description": "Search terms for the gallery, drawn on the images."},
        "body": {"type": "string", "maxLength": 30000,
            "description": "Paragraphs, ##, lists, >, code, bold, italic, http(s) links and ---. The rest stays text."}
    }}'::jsonb
$$;
