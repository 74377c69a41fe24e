INSERT INTO operation (name, capability, summary, required, fields) VALUES
('ledger', 'audit', 'A page of the ledger, newest first.', '{}', '{
    "show": {"enum": ["all", "writes", "refusals"], "default": "all"},
    "identity": {"type": "string", "format": "name"},
    "after": {"type": "string", "format": "uuid"},
    "limit": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 50}}'),
('ledger_entry', 'audit', 'One entry, with what was signed.', '{entry}',
    '{"entry": {"type": "string", "format": "uuid"}}'),
('log_state', 'audit', 'How far the log is sealed, and its latest checkpoint.', '{}', '{}'),
('provenance', 'recall', 'Who saved a memory, under which key, and what it came from.', '{memory}',
    '{"memory": {"type": "string", "format": "uuid"}}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('entry_not_found', 'P0002', 'there is no such entry', 'Check the id and the tenant.');
