INSERT INTO operation (name, capability, summary, required, fields) VALUES
('recall', 'recall', 'The memories that best answer a query.', '{query}', '{
    "query": {"type": "string", "minLength": 1, "maxLength": 50000, "private": true},
    "k": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 10},
    "spaces": {"type": "array", "minItems": 1, "maxItems": 100, "items": {"type": "string", "format": "space"},
        "default": ["default"]},
    "where": {"type": "object", "private": true},
    "tags": {"type": "array", "maxItems": 100, "items": {"type": "string", "maxLength": 200}, "private": true},
    "since": {"type": "string", "format": "date-time", "private": true},
    "until": {"type": "string", "format": "date-time", "private": true},
    "as_of": {"type": "string", "format": "date-time"},
    "include_withheld": {"type": "boolean"},
    "max_chars": {"type": "integer", "minimum": 1, "maximum": 50000000},
    "explain": {"type": "boolean"},
    "exhaustive": {"type": "boolean"},
    "without": {"type": "array", "maxItems": 10, "items": {"type": "string", "enum": [
        "identifier", "words", "meaning", "time", "speaker", "context", "substance", "procedure", "graph", "lineage",
        "hint"]}},
    "model": {"type": "string"},
    "vector": {"type": "string"}}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('invalid_filter', '22023', 'the filter cannot be read',
    'Give each field a value, a list of values, or tests: eq, ne, gt, gte, lt, lte, in, nin, exists.');
