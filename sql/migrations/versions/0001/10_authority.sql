-- Each enum rises: more trusted, more sensitive.
CREATE TYPE origin AS ENUM ('external', 'agent', 'operator');
CREATE TYPE classification AS ENUM ('public', 'internal', 'confidential', 'restricted');

CREATE TABLE brain (
    id uuid PRIMARY KEY,
    master_key bytea NOT NULL,
    binding text NOT NULL
);
COMMENT ON TABLE brain IS 'The one row that names this brain and its master''s public key.';
CREATE UNIQUE INDEX brain_is_one ON brain ((true));

CREATE TABLE tenant (
    tenant text COLLATE "C" PRIMARY KEY,
    policy jsonb NOT NULL DEFAULT '{}',
    policy_entry uuid,
    secret bytea NOT NULL
);
COMMENT ON TABLE tenant IS 'Projection: the policy in force. The secret keys memory ids and seals, and never changes.';

CREATE TABLE roster (
    tenant text COLLATE "C" NOT NULL,
    name text COLLATE "C" NOT NULL,
    entry uuid NOT NULL,
    PRIMARY KEY (tenant, name)
);
COMMENT ON TABLE roster IS 'Projection: the tenants that the ledger of _brain announces.';

CREATE TABLE notary (
    tenant text COLLATE "C" NOT NULL,
    epoch integer NOT NULL,
    certificate_entry uuid NOT NULL,
    PRIMARY KEY (tenant, epoch)
);
COMMENT ON TABLE notary IS 'Projection: the certificate of each of the notary''s epochs, for receipts.';

CREATE TABLE identity (
    tenant text COLLATE "C" NOT NULL,
    name text COLLATE "C" NOT NULL,
    epoch integer NOT NULL,
    public_key bytea NOT NULL,
    expires_at timestamptz,
    revoked boolean NOT NULL DEFAULT false,
    login text,
    certificate_entry uuid,
    grant_entry uuid,
    operations text[] NOT NULL DEFAULT '{}',
    spaces text[] NOT NULL DEFAULT '{}',
    clearance smallint NOT NULL DEFAULT 1,
    class classification NOT NULL DEFAULT 'public',
    origin origin NOT NULL DEFAULT 'external',
    PRIMARY KEY (tenant, name)
);
COMMENT ON TABLE identity IS 'Projection: each identity''s latest certificate and grant.';

CREATE TABLE held_key (
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL,
    secret_key bytea NOT NULL,
    PRIMARY KEY (tenant, identity)
);
COMMENT ON TABLE held_key IS 'The keys that the database signs with: the notary''s, and those of bound login roles.';

CREATE TABLE binding (
    login text PRIMARY KEY,
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL
);
COMMENT ON TABLE binding IS 'Projection: where a bound login role''s requests go. Its certificate is the authority.';

GRANT SELECT ON brain TO amber_gate;
GRANT SELECT, INSERT, UPDATE, DELETE ON tenant, roster, notary, identity, held_key, binding TO amber_gate;
