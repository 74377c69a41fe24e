-- Something that verification found. The place is an entry's index in the log, and null for a fault of no one entry.
CREATE TYPE fault AS (place bigint, reason text, entry uuid, memory uuid, detail text);

-- What one entry did to one memory, or the fault that ended a walk. Place and step order a memory's events.
CREATE TYPE event AS (
    memory uuid, place bigint, step integer, entry uuid, at timestamptz, kind text, signer text,
    sender identity,  -- as it stood then, where its grant matters
    fact jsonb
);

-- A memory as its events leave it.
CREATE TYPE replayed AS (
    tenant text, id uuid, entry uuid, item integer, content bytea, space text, writer text, origin origin,
    class classification, saved_at timestamptz, ord bigint, derived_from uuid[],
    repeats text[],  -- entry, item and content digest
    vectors text[],  -- entry, model, count and digest
    embedding uuid, embedded_at bigint,  -- the last entry that gave vectors, and its place
    label label, labels label_event[],
    successor uuid, corrections supersession[],
    weight integer, votes vote[], finding finding, transitions transition[],
    fault fault
);

CREATE TYPE verification AS (
    tenant text, ok boolean, reason text, entry uuid, memory uuid, detail text,
    entries bigint, sealed bigint, generation integer
);
