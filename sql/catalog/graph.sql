INSERT INTO operation (name, capability, summary, required, fields)
WITH common (ground, vector, entity, page) AS (VALUES (
    '{"spaces": {"type": "array", "minItems": 1, "maxItems": 100,
        "items": {"type": "string", "format": "space"}}}'::jsonb,
    '{"model": {"type": "string"}, "vector": {"type": "string"}, "link": {"type": "string", "format": "uuid"}}'::jsonb,
    '{"type": "string", "minLength": 1, "maxLength": 1000, "private": true}'::jsonb,
    '{"limit": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 50},
        "offset": {"type": "integer", "minimum": 0, "maximum": 100000, "default": 0},
        "since": {"type": "string", "format": "date-time"},
        "until": {"type": "string", "format": "date-time"}}'::jsonb)
)

SELECT o.* FROM common c, LATERAL (VALUES
    ('query_graph', 'recall', 'Run a graph plan, at home or across a link.', '{plan}'::text[],
        c.ground || c.vector || '{
        "plan": {"type": "object", "private": true},
        "params": {"type": "object", "private": true, "default": {}},
        "budget": {"type": "integer", "minimum": 100, "maximum": 20000}}'),
    ('connections', 'recall', 'Memories connected to a sentence or an entity, at home or across a link.', '{}',
        c.ground || c.vector || jsonb_build_object('anchor_entity_id', c.entity) || '{
        "sentence": {"type": "string", "minLength": 1, "maxLength": 10000, "private": true},
        "relation": {"enum": ["similar", "before", "after", "evolution", "contrast", "explore"], "default": "similar"},
        "anchor_event_id": {"type": "string", "format": "uuid"},
        "reference_time": {"type": "string", "format": "date-time"},
        "top_n": {"type": "integer", "minimum": 1, "maximum": 50, "default": 8},
        "expansion_rounds": {"type": "integer", "minimum": 1, "maximum": 2, "default": 1}}'),
    ('timeline', 'recall', 'An entity''s memories, oldest first.', '{entity}',
        c.ground || c.page || jsonb_build_object('entity', c.entity)),
    ('memories_by_entity', 'recall', 'An entity''s memories, newest first.', '{entity}',
        c.ground || c.page || jsonb_build_object('entity', c.entity)),
    ('suggest_entities', 'recall', 'The known entities that a text names.', '{text}',
        c.ground || '{"text": {"type": "string", "maxLength": 50000, "private": true}}'),
    ('content', 'recall', 'One page of a memory''s text, at home or across a link.', '{memory}', '{
        "memory": {"type": "string", "format": "uuid"},
        "link": {"type": "string", "format": "uuid"},
        "offset": {"type": "integer", "minimum": 0, "maximum": 1000000, "default": 0},
        "limit": {"type": "integer", "minimum": 1, "maximum": 1000000, "default": 8000}}')
) o;

INSERT INTO operation (name, capability, writes, keeps_private, summary, required, fields) VALUES
('alias', 'save', true, true, 'Declare that two entities are one, or retract that.', '{name,same_as}', '{
    "name": {"type": "string", "maxLength": 200, "pattern": "\\S", "private": true},
    "same_as": {"type": "string", "maxLength": 200, "pattern": "\\S", "private": true},
    "space": {"type": "string", "format": "space", "default": "default"},
    "classification": {"enum": ["public", "internal", "confidential", "restricted"], "default": "internal"},
    "retract": {"type": "boolean"}}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('invalid_graph_query', '22023', 'the graph query is rejected', 'Read blocked_by and the allowed names, and mend it.'),
('budget_exceeded', '54000', 'the walk ran out of time',
    'Narrow it: fewer anchors, tighter relation options, or a smaller top_n.');
