CREATE TYPE label AS ENUM (
    'supported', 'poison_refuted', 'unverified', 'disputed', 'poison_suspect', 'poison_likely', 'poison_confirmed'
);

CREATE TABLE memory (
    id uuid NOT NULL,
    entry uuid NOT NULL,
    item integer NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    digest bytea NOT NULL,
    salt bytea NOT NULL,
    details json NOT NULL,
    text text NOT NULL,
    PRIMARY KEY (tenant, id)
);
COMMENT ON TABLE memory IS 'Evidence: what was written, byte for byte, and the item of the entry that saved it.';

CREATE TABLE occurrence (
    memory uuid NOT NULL,
    entry uuid NOT NULL,
    item integer NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    salt bytea NOT NULL,
    details json NOT NULL,
    PRIMARY KEY (tenant, memory, entry, item)
);
COMMENT ON TABLE occurrence IS 'Evidence: each exact repeat of a memory. The text is the memory''s.';

CREATE TABLE passage (
    memory uuid NOT NULL,
    entry uuid NOT NULL,
    n smallint NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    model text COLLATE "C" NOT NULL,
    vector halfvec NOT NULL,
    PRIMARY KEY (tenant, memory, entry, n)
) WITH (toast_tuple_target = 8160);
ALTER TABLE passage ALTER COLUMN vector SET STORAGE MAIN;
COMMENT ON TABLE passage IS 'Evidence: unit vectors, from 1. Those of the entry in standing.embedding are in force.';

CREATE TABLE standing (
    ord bigint NOT NULL,
    at timestamptz NOT NULL,
    saved_at timestamptz NOT NULL,
    id uuid NOT NULL,
    class classification NOT NULL,
    origin origin NOT NULL,
    label label NOT NULL,
    weight smallint NOT NULL DEFAULT 1000,
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    writer text COLLATE "C" NOT NULL,
    successor uuid,
    embedding uuid,
    seal uuid NOT NULL,
    thread text COLLATE "C",
    speaker text,
    tags text[],
    entities text[] NOT NULL DEFAULT '{}',
    derived_from uuid[],
    metadata jsonb,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX standing_in_order ON standing (tenant, space, ord);
CREATE INDEX standing_in_thread ON standing (tenant, space, thread, ord) WHERE thread IS NOT NULL;
COMMENT ON TABLE standing IS 'Projection: where each memory stands now. ord is the order of saving.';

CREATE TABLE unembedded (
    tenant text COLLATE "C" NOT NULL,
    memory uuid NOT NULL,
    PRIMARY KEY (tenant, memory)
);
COMMENT ON TABLE unembedded IS 'Projection: memories with no vector from the model in force.';

CREATE TABLE label_event (
    memory uuid NOT NULL,
    entry uuid NOT NULL,
    n integer NOT NULL,
    label label NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    hash bytea NOT NULL,
    reasons text[],
    PRIMARY KEY (tenant, memory, n)
);
COMMENT ON TABLE label_event IS 'Projection: each memory''s chain of labels, from 1.';

CREATE TABLE supersession (
    tenant text COLLATE "C" NOT NULL,
    new uuid NOT NULL,
    old uuid NOT NULL,
    state text NOT NULL CHECK (state IN ('effective', 'dispute', 'reversed')),
    entry uuid NOT NULL,
    PRIMARY KEY (tenant, new)
);
CREATE INDEX supersession_of ON supersession (tenant, old);
CREATE UNIQUE INDEX supersession_has_no_fork ON supersession (tenant, old) WHERE state = 'effective';
COMMENT ON TABLE supersession IS 'Projection: corrections, each with the entry that last decided it.';

GRANT SELECT, INSERT ON memory, occurrence, passage TO amber_gate;
GRANT SELECT, INSERT, UPDATE, DELETE ON standing, unembedded, label_event, supersession TO amber_gate;

-- What a reader may see. Every read starts from readable(scope).
CREATE TYPE scope AS (
    tenant text COLLATE "C",
    spaces text[] COLLATE "C",
    class classification,
    withheld boolean,  -- whether withheld memories are in it
    as_of timestamptz,
    model text COLLATE "C"
);
