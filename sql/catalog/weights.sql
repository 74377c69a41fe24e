INSERT INTO operation (name, capability, writes, summary, required, fields) VALUES
('outcome', 'vote', true, 'Say whether a recalled memory helped.', '{receipt,memory,value}', '{
    "receipt": {"type": "string", "format": "uuid"},
    "memory": {"type": "string", "format": "uuid"},
    "value": {"type": "integer", "enum": [1, -1]}}'),
('reweight', 'housekeeper', true, 'Move a weight to what its evidence gives. The attachment signs the transition.',
    '{memory,old,new,previous,votes,evidence}', '{
    "memory": {"type": "string", "format": "uuid"},
    "old": {"type": "integer"},
    "new": {"type": "integer"},
    "previous": {"type": "string", "format": "digest"},
    "votes": {"type": "integer"},
    "evidence": {"type": "string", "format": "digest"},
    "finding": {"type": "integer"},
    "distrusted": {"type": "object"}}'),
('consensus', 'housekeeper', true, 'Record which signers agree or disagree with memories.', '{findings}', '{
    "findings": {"type": "array", "minItems": 1, "maxItems": 200, "items": {
        "type": "object", "required": ["memory", "n", "supporters", "opponents"], "properties": {
            "memory": {"type": "string", "format": "uuid"},
            "n": {"type": "integer", "minimum": 1, "maximum": 999999999},
            "supporters": {"type": "array", "maxItems": 24, "items": {"type": "string", "format": "name"}},
            "opponents": {"type": "array", "maxItems": 24, "items": {"type": "string", "format": "name"}}}}}}'),
('calibrate', 'housekeeper', true, 'Sign the linear map that recall applies to its scores.',
    '{n,votes,slope,intercept}', '{
    "n": {"type": "integer", "minimum": 1, "maximum": 999999999},
    "votes": {"type": "integer", "minimum": 0},
    "slope": {"type": "integer", "minimum": 1000, "maximum": 40000},
    "intercept": {"type": "integer", "minimum": -40000, "maximum": 10000}}'),
('consensus_report', 'recall', false, 'What the consensus lane finds in a space, whether or not it is on.', '{}', '{
    "space": {"type": "string", "format": "space", "default": "default"},
    "after": {"type": "string", "format": "uuid"},
    "limit": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 200}}');

INSERT INTO setting (name, summary, schema) VALUES
('consensus', 'Whether agreement among independent signers moves weights.', '{"type": "boolean", "default": false}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('receipt_mismatch', '22023', 'that is not a receipt of yours that holds this memory',
    'Cite the receipt of the recall that returned the memory to you.'),
('already_voted', '23505', 'this receipt has already given its outcome for this memory', 'Recall again to vote again.'),
('bad_transition_signature', '28000', 'the transition''s signature does not verify',
    'Sign the transition hash with the key that signed the request.'),
('weight_out_of_bounds', '22003', 'a weight must be from 100 to 3000', 'Take the body from amber.due_reweights.'),
('weight_unchanged', '22023', 'the new weight equals the old', 'Evidence that changes nothing needs no transition.'),
('weight_discontinuous', '23514', 'the old weight is not the live one', 'Take the body from amber.due_reweights.'),
('weight_fork', '23505', 'the predecessor is not the end of the chain', 'Take the body from amber.due_reweights.'),
('weight_unsupported', '23514', 'the evidence does not give this weight', 'Take the body from amber.due_reweights.'),
('finding_unsupported', '23514', 'the memories do not give this finding', 'Take the body from amber.due_findings.'),
('consensus_off', '55000', 'the consensus lane only reports', 'Turn it on with: amber policy consensus=on');
