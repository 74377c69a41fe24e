CREATE TABLE cue (
    memory uuid NOT NULL,
    length real NOT NULL,  -- in terms
    substance real NOT NULL,
    speaker integer,  -- the term by which a query would name the speaker
    class classification NOT NULL,
    asks boolean NOT NULL,
    instructs boolean NOT NULL,
    revises boolean NOT NULL,  -- it tells of a change
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    terms sparsevec NOT NULL,  -- how often each term occurs, by term_id
    days datemultirange,  -- those that the text names
    keys tsvector,  -- the terms again, once the memory is filed in a large space
    PRIMARY KEY (tenant, space, memory)
) WITH (toast_tuple_target = 8160);
ALTER TABLE cue ALTER COLUMN terms SET STORAGE MAIN;
CREATE INDEX cue_by_key ON cue USING gin (keys) WITH (fastupdate = off) WHERE keys IS NOT NULL;
COMMENT ON TABLE cue IS 'Projection: what a memory can be found by.';

CREATE TABLE unfiled (
    memory uuid NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, space, memory)
);
COMMENT ON TABLE unfiled IS 'Memories whose terms the housekeeper has yet to file. Recall reads them all.';

CREATE TABLE unlinked (LIKE unfiled INCLUDING INDEXES);
COMMENT ON TABLE unlinked IS 'Memories whose vectors the housekeeper has yet to link. Recall compares them all.';

CREATE TABLE large_space (
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    linked boolean NOT NULL DEFAULT false,  -- whether it is also too large to compare every vector
    PRIMARY KEY (tenant, space)
);
COMMENT ON TABLE large_space IS 'The spaces that are too large to be read whole at each recall.';

CREATE TABLE term_count (
    total bigint NOT NULL,
    term integer NOT NULL,  -- 0 counts the memories themselves, and -1 sums their lengths
    class classification NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, space, term, class)
) WITH (fillfactor = 70);
COMMENT ON TABLE term_count IS 'Projection: how many filed memories have a term. Only the housekeeper writes it.';

CREATE TABLE signature (
    memory uuid NOT NULL,
    class classification NOT NULL,
    n smallint NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    signs bit(512) NOT NULL,
    PRIMARY KEY (tenant, memory, n)
);
CREATE INDEX signature_by_distance ON signature USING hnsw (signs bit_hamming_ops);
COMMENT ON TABLE signature IS 'Projection: the signs of each vector in a linked space, a twelfth of its size.';

CREATE INDEX passage_in_space ON passage (tenant, space, memory, entry);
CREATE INDEX standing_withheld ON standing (tenant, space, ord) WHERE label >= 'poison_suspect';
CREATE INDEX standing_derived ON standing USING gin (derived_from) WITH (fastupdate = off) WHERE derived_from <> '{}';

GRANT SELECT, INSERT, UPDATE, DELETE ON cue, unfiled, unlinked, large_space, term_count, signature TO amber_gate;

-- Conditions on a memory. Each may be null.
CREATE TYPE filter AS (metadata jsonpath, tags text[], since timestamptz, until timestamptz);

-- A question, understood.
CREATE TYPE query AS (
    terms integer[],
    identifiers sparsevec,
    vector halfvec,
    days datemultirange,
    asks_when boolean,
    asks_how boolean,
    leaning integer,  -- 1 if it wants the latest, -1 the first, otherwise 0
    filter filter,
    explain boolean,
    exhaustive boolean,  -- whether to score every memory, even in a large space
    omitted text[]  -- channels
);

-- The memories that are scored together, column by column. Those of a thread are adjacent, in order.
CREATE TYPE pool AS (
    ids uuid[],
    threads bigint[],
    speakers integer[],
    terms sparsevec[],
    lengths real[],
    asks boolean[],
    similarities float8[],
    cued float8[],  -- the sum of the channels that look at one memory alone
    explained jsonb[],  -- the same by channel, if asked for
    factors float8[],
    superseded boolean[],
    mean_length float8,
    usual_similarity float8
);

-- What is usual in the spaces searched. The frequencies follow the query's terms; null means that the pool is all.
CREATE TYPE norms AS (memories float8, length float8, similarity float8, frequencies float8[]);

CREATE TYPE candidate AS (
    id uuid,
    evidence float8,  -- the sum of the channels, on the scale of log odds
    factor float8,  -- weight and trust
    superseded boolean,
    relevant boolean,
    channels jsonb  -- only if the query asks for an explanation
);
