INSERT INTO operation (name, capability, writes, keeps_private, summary, required, fields) VALUES
('save', 'save', true, false, 'Save memories. Each item names its content, and any vectors, by digest.', '{items}', '{
    "items": {"type": "array", "minItems": 1, "maxItems": 1000, "items": {"type": "object"}},
    "skip_refused": {"type": "boolean", "default": false},
    "model": {"type": "string"}}'),
('reverse_supersession', 'review', true, true, 'Undo a correction, so that both memories stand.', '{memory}', '{
    "memory": {"type": "string", "format": "uuid"},
    "reason": {"type": "string", "maxLength": 2000, "private": true}}'),
('get', 'recall', false, false, 'One memory.', '{memory}', '{"memory": {"type": "string", "format": "uuid"}}'),
('history', 'recall', false, false, 'A memory''s versions, labels and weights.', '{memory}',
    '{"memory": {"type": "string", "format": "uuid"}}'),
('list', 'recall', false, false, 'A page of a space, in the order of saving.', '{}', '{
    "space": {"type": "string", "format": "space", "default": "default"},
    "thread": {"type": "string", "maxLength": 300, "private": true},
    "after": {"type": "string", "format": "uuid"},
    "limit": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 50},
    "newest_first": {"type": "boolean", "default": false},
    "include_superseded": {"type": "boolean", "default": false},
    "include_withheld": {"type": "boolean"},
    "as_of": {"type": "string", "format": "date-time"}}'),
('spaces', 'recall', false, false, 'The spaces in which the caller can read something.', '{}', '{
    "after": {"type": "string", "format": "space"},
    "limit": {"type": "integer", "minimum": 1, "maximum": 10000, "default": 1000}}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('space_not_granted', '42501', 'the grant does not cover this space', 'The master can widen it with: amber grant NAME'),
('reserved_space', '42501', 'spaces that start with _ are Amber''s own', 'Save to another space.'),
('empty_text', '22023', 'the text is empty', 'Save some text.'),
('truncation_marker_detected', '22023', 'the text holds a marker that a tool left where it cut something out',
    'Save the whole text. If the marker is meant, pass allow_truncation_marker.'),
('not_found', 'P0002', 'there is no such memory', 'Check the id, the space and the tenant.'),
('withheld', '42501', 'that memory is withheld', 'A reviewer can read it, and clear it.'),
('damaged', 'XX001', 'that memory no longer matches what was signed', 'Run amber verify to see what changed.'),
('not_a_correction', '23000', 'that memory supersedes nothing', 'Name the newer of the two memories.');
