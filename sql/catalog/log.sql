INSERT INTO operation (name, capability, writes, summary, required, fields) VALUES
('discontinuity', 'master', true, 'Accept the log as restored, and start its next generation.',
    '{generation,size,root}', '{
    "generation": {"type": "integer", "minimum": 2, "maximum": 999999999},
    "size": {"type": "integer", "minimum": 0, "maximum": 999999999999999},
    "root": {"type": "string", "format": "digest"}}'),
('read_texts', 'housekeeper', false, 'Texts that wait for vectors, or these ones with their vectors, to audit.', '{}',
    '{"memories": {"type": "array", "maxItems": 128, "items": {"type": "string", "format": "uuid"}}}'),
('embed', 'housekeeper', true, 'Give memories the vectors that are in force from now on.', '{model,items}', '{
    "model": {"type": "string"},
    "audit": {"type": "boolean"},
    "items": {"type": "array", "minItems": 1, "maxItems": 1000, "items": {
        "type": "object", "required": ["memory", "vector", "passages"], "properties": {
            "memory": {"type": "string", "format": "uuid"},
            "vector": {"type": "string", "format": "digest"},
            "passages": {"type": "integer", "minimum": 1, "maximum": 2000}}}}}');

INSERT INTO setting (name, summary, schema) VALUES
('vector_audit', 'The least share of writers'' own vectors that the housekeeper checks against the text; 0 for none.',
    '{"type": "number", "minimum": 0, "maximum": 1, "default": 0.01}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('not_sealed', '55000', 'that entry is not under a checkpoint yet', 'Wait a second or two, or run: amber checkpoint'),
('not_in_log', 'P0002', 'that is not in this tenant''s log',
    'Check the tenant. If Amber signed for it, the log has been cut or rewritten: run amber verify.'),
('log_damaged', 'XX001', 'nothing was rebuilt, because the log itself does not verify',
    'Run amber verify, and put back what was changed or restore a backup.'),
('bad_checkpoint', '22023', 'the checkpoint cannot be used', 'Pass what amber checkpoint printed, unchanged.');
