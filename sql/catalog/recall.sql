INSERT INTO operation (name, capability, summary, required, fields) VALUES
('recall', 'recall', 'The memories that best answer a query.', '{query}', '{
    "query": {"type": "string", "minLength": 1, "maxLength": 50000, "private": true},
    "k": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 10},
    "spaces": {"type": "array", "minItems": 1, "maxItems": 100, "items": {"type": "string", "format": "space"},
        "default": ["default"]},
    "as_of": {"type": "string", "format": "date-time"},
    "include_withheld": {"type": "boolean"},
    "model": {"type": "string"},
    "vector": {"type": "string"}}');
