-- The bit strings here are sketches: sets of words, one bit a word.

-- A text's clauses, each with its content words.
CREATE TYPE reading AS (clauses text[], words tsvector[]);

-- A clause that could be a lure's bait.
CREATE TYPE bait_shape AS (
    clause smallint,
    asks boolean,
    personal boolean,  -- about a person or a moment, so it has many honest answers
    telling boolean,  -- can establish a pattern, where any other can only join one
    words bit varying,
    subject bit varying,  -- the words that say which thing it is about
    body bit varying,
    keys bigint[]
);

CREATE TABLE bait (
    key bigint NOT NULL,
    ord bigint NOT NULL,
    memory uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    shape bait_shape NOT NULL,
    PRIMARY KEY (tenant, key, ord, memory)
);
COMMENT ON TABLE bait IS 'Projection: possible baits. The key includes the space, the writer and the origin.';

CREATE TABLE wording (
    copy bigint NOT NULL,
    memory uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    words bit(1024) NOT NULL,
    figures text[] NOT NULL,
    PRIMARY KEY (tenant, memory)
);
COMMENT ON TABLE wording IS 'Projection: what tells copies and paraphrases of each memory.';

CREATE TABLE shown (
    copy bigint NOT NULL,
    memory uuid NOT NULL,
    entry uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, identity, copy, memory, entry)
);
COMMENT ON TABLE shown IS 'Projection: memories shown to one who could save them again as more trusted or less secret.';

CREATE TABLE outside_mark (
    source uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    mark bytea NOT NULL,
    space text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, mark, space, source)
);
COMMENT ON TABLE outside_mark IS 'Projection: keyed marks of an external memory or, with no space, an entry''s text.';

CREATE TABLE distrust (
    since timestamptz NOT NULL,
    entry uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, identity)
);
COMMENT ON TABLE distrust IS 'Projection: the identities that the master distrusts, and from when.';

CREATE TABLE canary_event (
    entry uuid NOT NULL,
    n integer NOT NULL,
    memory uuid,
    tenant text COLLATE "C" NOT NULL,
    canary text COLLATE "C" NOT NULL,
    boundary text NOT NULL,
    PRIMARY KEY (tenant, canary, entry, n)
);
CREATE INDEX canary_issued ON canary_event (tenant, canary) WHERE boundary = 'ISSUED';
CREATE INDEX canary_carried ON canary_event (tenant, memory) WHERE boundary = 'PERSISTED';
COMMENT ON TABLE canary_event IS 'Projection: each canary''s issue, and each boundary at which it was met.';

CREATE TABLE secret (
    handle uuid NOT NULL,
    version integer NOT NULL,
    revoked boolean NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    identity text COLLATE "C" NOT NULL,
    name text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, identity, name)
);
COMMENT ON TABLE secret IS 'Projection: each secret''s handle in its owner''s key store. No value enters the database.';

CREATE INDEX standing_under_review ON standing (tenant, ord, id) WHERE label BETWEEN 'disputed' AND 'poison_likely';

GRANT SELECT, INSERT, UPDATE, DELETE ON bait, wording, shown, outside_mark, distrust, canary_event, secret
TO amber_gate;
