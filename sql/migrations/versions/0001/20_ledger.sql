CREATE TABLE entry (
    decided_at timestamptz NOT NULL,
    id uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL,
    operation text COLLATE "C" NOT NULL,
    refusal text,
    envelope text NOT NULL,
    signature bytea NOT NULL,
    body text NOT NULL,
    verdict text NOT NULL,
    notary_signature bytea NOT NULL,
    PRIMARY KEY (tenant, id)
);
COMMENT ON TABLE entry IS 'Evidence: one signed request and its signed verdict. The first columns restate them.';

CREATE TABLE attachment (
    tenant text COLLATE "C" NOT NULL,
    entry uuid NOT NULL,
    salt bytea NOT NULL,
    fields json NOT NULL,
    PRIMARY KEY (tenant, entry)
);
COMMENT ON TABLE attachment IS 'Evidence: the private fields of an accepted request, where its operation keeps them.';

CREATE TABLE unsealed (
    position bigint NOT NULL,
    entry uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, position, entry)
);
COMMENT ON TABLE unsealed IS 'Entries that wait for the log, in an order in which none precedes what it relied on.';

CREATE UNLOGGED TABLE ticket (
    expires_at timestamptz NOT NULL,
    transaction xid8 NOT NULL,
    secret uuid NOT NULL,
    entry uuid NOT NULL,
    grant_entry uuid,
    epoch integer NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL,
    login text NOT NULL,
    refusal jsonb,
    answer jsonb,
    PRIMARY KEY (tenant, secret)
) WITH (toast_tuple_target = 8160);
ALTER TABLE ticket ALTER COLUMN answer SET STORAGE EXTERNAL;
COMMENT ON TABLE ticket IS 'Answers between the two halves of the gate.';

CREATE TABLE stranger (
    tenant text COLLATE "C" NOT NULL DEFAULT '_brain',
    minute timestamptz NOT NULL,
    login text NOT NULL,
    code text NOT NULL,
    requests bigint NOT NULL DEFAULT 1,
    PRIMARY KEY (tenant, minute, login, code)
);
COMMENT ON TABLE stranger IS 'Requests that did not authenticate: counted, so that they cannot fill a ledger.';

GRANT SELECT, INSERT ON entry, attachment TO amber_gate;
GRANT SELECT, INSERT, DELETE ON unsealed, ticket TO amber_gate;
GRANT SELECT, INSERT, UPDATE ON stranger TO amber_gate;
