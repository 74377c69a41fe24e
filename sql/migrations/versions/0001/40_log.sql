CREATE TABLE leaf (
    index bigint NOT NULL,
    entry uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    hash bytea NOT NULL,
    PRIMARY KEY (tenant, index)
);
CREATE INDEX leaf_of_entry ON leaf USING hash (entry);  -- half the size of a B-tree over random ids
COMMENT ON TABLE leaf IS 'Evidence: the order of the log, from 0, and each entry''s RFC 6962 leaf hash.';

CREATE TABLE subtree (
    start bigint NOT NULL,
    height integer NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    hash bytea NOT NULL,
    PRIMARY KEY (tenant, height, start)
);
COMMENT ON TABLE subtree IS 'Projection: the roots of complete subtrees at every sixth height, for quick proofs.';

CREATE TABLE checkpoint (
    tenant text COLLATE "C" PRIMARY KEY,
    note text NOT NULL
);
COMMENT ON TABLE checkpoint IS
'Evidence: the latest signed checkpoint. A consistency proof ties any earlier one to it.';

CREATE TABLE housekeeping (
    tenant text COLLATE "C" PRIMARY KEY,
    checkpoint_at timestamptz,
    halted text,
    halted_detail text
);
COMMENT ON TABLE housekeeping IS 'What the housekeeper last reported, for status. Nothing relies on it.';

-- Certificates, grants and policy are the master's entries: few, and needed to judge every other.
CREATE INDEX entry_of_master ON entry (tenant, operation) WHERE identity = 'master';

GRANT SELECT, INSERT ON leaf TO amber_gate;
GRANT SELECT, INSERT, UPDATE, DELETE ON subtree, housekeeping TO amber_gate;
GRANT SELECT, INSERT, UPDATE ON checkpoint TO amber_gate;

-- The housekeeper may vacuum the two tables that turn over, and cannot read them.
GRANT USAGE ON SCHEMA amber_core TO amber_housekeeper;
DO $$ BEGIN GRANT MAINTAIN ON ticket, unsealed TO amber_housekeeper; END $$;  -- sqlfluff cannot parse it bare

-- A C2SP checkpoint, taken apart. The signatures are the note's lines after the empty one.
CREATE TYPE tree_head AS (
    origin text, tenant text, generation integer, size bigint, root bytea, signed_text text, signatures text[]
);

CREATE TYPE log_status AS (
    tenant text, sealed bigint, unsealed bigint, oldest_unsealed timestamptz, checkpoint_at timestamptz,
    generation integer, unembedded bigint, halted text, halted_detail text
);
