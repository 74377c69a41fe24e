-- The three catalogs are filled from sql/catalog whenever the functions are loaded.
CREATE TABLE operation (
    name text COLLATE "C" PRIMARY KEY,
    capability text NOT NULL,
    writes boolean NOT NULL DEFAULT false,
    keeps_private boolean NOT NULL DEFAULT false,
    summary text NOT NULL,
    required text[] NOT NULL DEFAULT '{}',
    fields jsonb NOT NULL DEFAULT '{}'
);
COMMENT ON TABLE operation IS 'Catalog: what can be asked of the gate. The function handle_<name> does it.';

CREATE TABLE refusal (
    code text COLLATE "C" PRIMARY KEY,
    sqlstate text NOT NULL,
    message text NOT NULL,
    hint text NOT NULL
);
COMMENT ON TABLE refusal IS 'Catalog: each refusal''s wording, for every interface.';

CREATE TABLE setting (
    name text COLLATE "C" PRIMARY KEY,
    summary text NOT NULL,
    schema jsonb NOT NULL
);
COMMENT ON TABLE setting IS 'Catalog: what the master can set in a tenant''s policy, with its default.';

GRANT SELECT ON operation, refusal, setting TO amber_gate;

-- An authenticated request, as handlers get it.
CREATE TYPE request AS (
    tenant text COLLATE "C",
    entry uuid,
    hash bytea,
    at timestamptz,
    operation text COLLATE "C",
    caller identity,
    policy jsonb,
    policy_entry uuid,
    secret bytea,
    args jsonb,  -- public and private fields, checked, with defaults filled in
    salt bytea,  -- of the private attachment
    vector halfvec,  -- the query's, if one was sent
    attachments bytea[],
    vectors real[]
);

-- The effect goes into the signed verdict, and holds nothing that a user wrote. The answer goes to the caller.
CREATE TYPE reply AS (effect jsonb, answer jsonb);
