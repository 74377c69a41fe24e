INSERT INTO operation (name, capability, writes, keeps_private, summary, required, fields)
WITH common (id, name, inspected) AS (VALUES (
    '{"type": "string", "format": "uuid"}'::jsonb,
    '{"type": "string", "format": "name"}'::jsonb,
    '{"text": {"type": "string", "maxLength": 100000, "private": true},
      "tool": {"type": "string", "pattern": "^[A-Za-z0-9_.:/-]{1,100}$"}}'::jsonb)
)

SELECT o.* FROM common c, LATERAL (VALUES
    ('relabel', 'review', true, true, 'Give a label to a memory, and to those in also.', '{memory,label}'::text[],
        jsonb_build_object(
            'memory', c.id, 'also', jsonb_build_object('type', 'array', 'maxItems', 1000, 'items', c.id),
            'label', jsonb_build_object('enum', enum_range(null::label)),
            'reason', '{"type": "string", "maxLength": 2000, "private": true}'::jsonb)),
    ('review_queue', 'review', false, false, 'Memories that wait for a verdict, with their reasons.', '{}',
        jsonb_build_object('after', c.id) || '{"space": {"type": "string", "format": "space"},
            "limit": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 50}}'),
    ('paraphrases', 'review', false, false, 'The same writer''s paraphrases of a memory.', '{memory}',
        jsonb_build_object('memory', c.id)),
    ('distrust', 'master', true, false, 'Discount an identity''s votes and withhold its memories.', '{identity}',
        jsonb_build_object('identity', c.name) || '{"since": {"type": "string", "format": "date-time"}}'),
    ('issue_canary', 'audit', false, true, 'Make a canary''s marker.', '{}',
        '{"note": {"type": "string", "maxLength": 500, "private": true}}'),
    ('canary_report', 'audit', false, false, 'Canaries, and the boundaries that each has met.', '{}',
        '{"canary": {"type": "string", "maxLength": 200, "private": true}}'),
    ('check_context', 'recall', false, false, 'RELAYED: check text before a model reads it.', '{text}',
        c.inspected - 'tool'),
    ('check_tool_input', 'recall', false, false, 'EXECUTED: check a tool''s input before it acts.', '{text}',
        c.inspected),
    ('check_tool_output', 'recall', false, false, 'EXPOSED: check a tool''s output, and mark it as external.', '{text}',
        c.inspected),
    ('store_secret', 'save', true, false, 'Record a secret that the key store holds under a handle.', '{name,handle}',
        jsonb_build_object('name', c.name, 'handle', c.id)),
    ('rotate_secret', 'save', true, false, 'Record a secret''s new handle.', '{name,handle}',
        jsonb_build_object('name', c.name, 'handle', c.id)),
    ('revoke_secret', 'save', true, false, 'End a secret''s use.', '{name}', jsonb_build_object('name', c.name)),
    ('use_secret', 'recall', false, false, 'Record a use of a secret, and give its handle.', '{name}',
        jsonb_build_object('name', c.name)),
    ('secrets', 'recall', false, false, 'The caller''s secrets, without their values.', '{}', '{}')
) o;

INSERT INTO setting (name, summary, schema) VALUES
('poison_rules', 'Label lures and orders, rank by origin, and give paraphrases one slot.',
    '{"type": "boolean", "default": true}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('live_secret', '22023', 'the text holds what looks like a live credential, which could never be deleted',
    'Keep the value with amber secret set NAME, and save the text without it.'),
('canary_found', '42501', 'the text holds a canary', 'Follow it with: amber canary report'),
('unknown_canary', 'P0002', 'there is no such canary', 'List them with: amber canary report'),
('origin_too_low', '42501', 'an external identity cannot judge a more trusted memory', 'Ask another reviewer.'),
('distrusted', '42501', 'the master distrusts this identity', 'Ask another reviewer.'),
('unknown_secret', 'P0002', 'this agent has no such secret', 'List them with: amber secret list'),
('secret_exists', '23505', 'that secret exists', 'Change its value with: amber secret rotate NAME'),
('secret_revoked', '42501', 'that secret was revoked', 'Store a new value with: amber secret set NAME');
