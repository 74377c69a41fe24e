INSERT INTO operation (name, capability, writes, keeps_private, summary, required, fields)
WITH common (link, decision, terms) AS (VALUES (
    '{"link": {"type": "string", "format": "uuid"}}'::jsonb,
    '{"decision": {"enum": ["accept", "suspend", "resume", "revoke"]},
        "offer": {"type": "string", "format": "digest"}}'::jsonb,
    '{"partner": {"type": "string", "format": "name"},
        "direction": {"enum": ["inbound", "outbound", "both"]},
        "spaces": {"type": "array", "minItems": 1, "maxItems": 100, "items": {"type": "string", "format": "space"}},
        "partner_spaces": {"type": "array", "minItems": 1, "maxItems": 100,
            "items": {"type": "string", "format": "space"}},
        "ceiling": {"enum": ["public", "internal", "confidential", "restricted"]},
        "expires": {"type": "string", "format": "date-time"},
        "aliases": {"type": "object", "private": true}}'::jsonb)
)

SELECT o.* FROM common c, LATERAL (VALUES
    ('propose_link', 'link', true, true, 'Sign the terms of a new link, or of a link''s next version.',
        '{partner,direction,spaces,partner_spaces,ceiling}'::text[], c.link || c.terms),
    ('decide_link', 'link', true, false, 'Accept, suspend, resume or revoke a link.', '{link,decision}',
        c.link || c.decision),
    ('note_link', 'notary', true, true, 'Record what the partner''s owner has signed.', '{link,partner,request}',
        c.link || c.decision || c.terms || '{"request": {"type": "string", "format": "digest"}}'),
    ('serve_link', 'notary', false, false, 'Record a read by the partner, and disclose to it.',
        '{link,version,request,reader,memories}', c.link || '{
        "version": {"type": "integer"},
        "request": {"type": "string", "format": "digest"},
        "reader": {"type": "string"},
        "ceiling": {"type": "string"},
        "memories": {"type": "array"}}'),
    ('links', 'recall', false, false, 'This tenant''s links, and whether each can be read.', '{}', '{}'),
    ('search_partner', 'recall', false, false, 'Recall from a linked tenant''s memory.', '{link,query}', c.link || '{
        "query": {"type": "string", "minLength": 1, "maxLength": 10000, "private": true},
        "k": {"type": "integer", "minimum": 1, "maximum": 100, "default": 10},
        "model": {"type": "string"},
        "vector": {"type": "string"}}')
) o;

INSERT INTO setting (name, summary, schema) VALUES
('link_calls', 'How many reads across links the tenant may have in flight.',
    '{"type": "integer", "minimum": 1, "maximum": 64, "default": 1}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('no_links', 'P0002', 'this tenant has no links', 'An owner can propose one with: amber link propose PARTNER'),
('link_not_found', 'P0002', 'there is no such link', 'List them with: amber link list'),
('link_not_active', '42501', 'the link is not active', 'See amber link list. Only its owners can accept or resume it.'),
('link_expired', '42501', 'the link has expired', 'An owner can propose a new version with a later expiry.'),
('org_not_party', '42501', 'that tenant cannot be a party to this link',
    'A link joins two different tenants, for good.'),
('principal_not_active', '42501', 'an owner who signed the link no longer has the right to',
    'A current owner on that side has to accept it again.'),
('we_are_provider', '42501', 'this tenant only provides on this link', 'There is nothing to read in this direction.'),
('contract_version_too_old', '42501', 'the link''s terms have changed since they were signed',
    'Both owners have to accept the current version; reconsent in amber link list names who has not.'),
('busy', '55006', 'too many link calls are in flight', 'Nothing ran. Ask again when the other call has finished.'),
('remote_failure', '08006', 'the partner''s memory cannot be reached', 'This tenant''s own is unaffected. Try later.');
