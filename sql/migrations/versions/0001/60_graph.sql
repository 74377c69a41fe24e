-- An entity has no row of its own: it exists for a reader through the memories that the reader can see.
CREATE TABLE mention (
    at timestamptz NOT NULL,
    ord bigint NOT NULL,
    memory uuid NOT NULL,
    subject boolean NOT NULL,  -- the memory is about the entity, and does not merely name it
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    entity text COLLATE "C" NOT NULL,  -- entity_key(name)
    name text NOT NULL,
    kind text NOT NULL,  -- empty where no type was given
    PRIMARY KEY (tenant, space, entity, at, ord, memory)  -- two writers at once can get the same ord
);
CREATE INDEX mention_as_subject ON mention (tenant, space, entity) WHERE subject;
COMMENT ON TABLE mention IS 'Projection: the memories of each entity, in time. standing.entities is the way back.';

CREATE TABLE alias (
    tenant text COLLATE "C" NOT NULL,
    space text COLLATE "C" NOT NULL,
    entity text COLLATE "C" NOT NULL,
    other text COLLATE "C" NOT NULL,
    entry uuid NOT NULL,
    class classification NOT NULL,
    origin origin NOT NULL,
    PRIMARY KEY (tenant, space, entity, other, entry)
);
COMMENT ON TABLE alias IS 'Projection: each standing declaration that two entities are one, in both directions.';

CREATE INDEX standing_by_tag ON standing USING gin (tags) WITH (fastupdate = off) WHERE tags IS NOT NULL;

GRANT SELECT, INSERT, DELETE ON mention, alias TO amber_gate;

CREATE TYPE entity_cue AS (entity text COLLATE "C", name text, kind text, subject boolean);

-- One tenant's part of a walk. On the remote side, nodes maps aliased entities to home's, and keys is its inverse.
CREATE TYPE side AS (name text, scope scope, nodes jsonb, keys jsonb);

-- The ground that a walk may cover, home first, and what it may spend: budget is the memories that one step reads.
CREATE TYPE walk AS (sides side[], budget integer, deadline timestamptz, vector halfvec, link uuid, version integer);

-- A point in a timeline. Memories of one instant are ordered as saved.
CREATE TYPE moment AS (at timestamptz, ord bigint);

-- A memory, as met through one of its entities: the nth of that entity's on its side.
CREATE TYPE sighting AS (
    entity text COLLATE "C", n integer, side text, memory uuid, at timestamptz, ord bigint, entities text[] COLLATE "C"
);

CREATE TYPE survey AS (met sighting[], frequencies jsonb);

-- A row with only cut set says which budget the step ran into.
CREATE TYPE edge AS (
    source text COLLATE "C",
    target text COLLATE "C",
    count numeric,
    weight numeric,
    via jsonb,
    cos numeric,
    hops numeric,
    cut text
);

CREATE TYPE memory_vector AS (memory uuid, vector halfvec);

-- A compiled expression.
CREATE TYPE term AS (sql text, type text);

-- A memory that a search for connections may offer, and the bridges that led to it.
CREATE TYPE prospect AS (
    memory uuid, side text, at timestamptz, ord bigint, bridges text[], rarity float8, cos numeric
);
