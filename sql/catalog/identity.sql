INSERT INTO operation (name, capability, writes, summary, required, fields)
WITH common (identity, epoch, public_key, held_key, "grant") AS (
VALUES (
    '{"type": "string", "format": "name"}'::jsonb,
    '{"type": "integer", "minimum": 1, "maximum": 999999999}'::jsonb,
    '{"type": "string", "format": "digest"}'::jsonb,
    '{"type": "string", "format": "digest", "private": true}'::jsonb,
    '{"type": "object", "required": ["operations", "spaces", "clearance", "origin"], "properties": {
        "operations": {"type": "array", "maxItems": 20,
            "items": {"enum": ["save", "recall", "vote", "review", "publish", "link", "audit"]}},
        "spaces": {"type": "array", "maxItems": 1000,
            "items": {"type": "string", "minLength": 1, "maxLength": 200, "pattern": "^[^*]*\\*?$"}},
        "clearance": {"type": "integer", "minimum": 1, "maximum": 12},
        "classification": {"enum": ["public", "internal", "confidential", "restricted"]},
        "origin": {"enum": ["external", "agent", "operator"]}}}'::jsonb)
)

SELECT o.* FROM common c, LATERAL (VALUES
    ('create_tenant', 'master', true, 'Announce a new tenant, in the ledger of _brain.', '{name}'::text[],
        jsonb_build_object('name', c.identity)),
    ('open_tenant', 'master', true, 'Begin a tenant''s ledger by certifying its notary.', '{public_key,held_key}',
        jsonb_build_object('public_key', c.public_key, 'held_key', c.held_key)),
    ('enroll', 'master', true, 'Certify an identity''s next epoch, perhaps with a new grant.',
        '{identity,epoch,public_key}',
        jsonb_build_object(
            'identity', c.identity, 'epoch', c.epoch, 'public_key', c.public_key, 'held_key', c.held_key,
            'grant', c."grant", 'login', '{"type": "string", "minLength": 1, "maxLength": 63}'::jsonb,
            'expires', '{"type": "integer", "minimum": 0, "maximum": 99999999999}'::jsonb)),
    ('grant', 'master', true, 'Replace an identity''s grant.', '{identity,grant}',
        jsonb_build_object('identity', c.identity, 'grant', c."grant")),
    ('revoke', 'master', true, 'End an identity''s current epoch.', '{identity,epoch}',
        jsonb_build_object('identity', c.identity, 'epoch', c.epoch)),
    ('set_policy', 'master', true, 'Change settings of the policy.', '{settings}', '{"settings": {"type": "object"}}'),
    ('policy', 'audit', false, 'The policy''s settings.', '{}', '{}'),
    ('identities', 'audit', false, 'Certificates and grants.', '{}', jsonb_build_object('identity', c.identity)),
    ('tenants', 'master', false, 'The brain''s tenants, asked of _brain.', '{}', '{}')
) o;

INSERT INTO setting (name, summary, schema) VALUES
('model', 'The embedding model; change it with amber reembed.', '{"type": "object"}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('tenant_exists', '23505', 'that tenant exists', 'Choose another name.'),
('already_enrolled', '23505', 'that identity is already enrolled',
    'Change its grant with amber grant NAME, or give it a new key with amber rotate NAME.'),
('not_enrolled', 'P0002', 'there is no such identity or epoch', 'List them with: amber agents'),
('reserved_name', '22023', 'that is not possible for one of Amber''s own identities',
    'The notary and the housekeeper can be rotated, and the housekeeper revoked. Choose another name for an agent.'),
('custodial_reviewer', '42501', 'a reviewer''s key cannot be held by the database',
    'Enroll the reviewer without --role.');
