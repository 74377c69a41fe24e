CREATE TABLE vote (
    at timestamptz NOT NULL,
    memory uuid NOT NULL,
    entry uuid NOT NULL,
    receipt uuid NOT NULL,
    n integer NOT NULL,
    score integer,
    value smallint NOT NULL,
    external boolean NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    signer text COLLATE "C" NOT NULL,
    PRIMARY KEY (tenant, memory, n),
    UNIQUE (tenant, memory, receipt)
);
COMMENT ON TABLE vote IS 'Projection: each memory''s outcomes, from 1. The score is the recall''s, uncalibrated.';

CREATE TABLE finding (
    tenant text COLLATE "C" NOT NULL,
    memory uuid NOT NULL,
    n integer NOT NULL,
    entry uuid NOT NULL,
    supporters text[] NOT NULL,
    opponents text[] NOT NULL,
    PRIMARY KEY (tenant, memory, n)
);
COMMENT ON TABLE finding IS 'Projection: which other signers agree or disagree with a memory. The last one counts.';

CREATE TABLE transition (
    memory uuid NOT NULL,
    entry uuid NOT NULL,
    n integer NOT NULL,
    old smallint NOT NULL,
    new smallint NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    hash bytea NOT NULL,
    signature bytea NOT NULL,
    PRIMARY KEY (tenant, memory, n)
);
COMMENT ON TABLE transition IS 'Projection: each memory''s chain of weights, from 1, with its projection hashes.';

CREATE TABLE calibration (
    tenant text COLLATE "C" NOT NULL,
    n integer NOT NULL,
    entry uuid NOT NULL,
    PRIMARY KEY (tenant, n)
);
COMMENT ON TABLE calibration IS 'Projection: the entries that hold calibration snapshots. The last one counts.';

CREATE TABLE unweighed (
    tenant text COLLATE "C" NOT NULL,
    memory uuid NOT NULL,
    PRIMARY KEY (tenant, memory)
);
COMMENT ON TABLE unweighed IS 'Memories whose evidence is newer than their weight.';

CREATE TABLE unsurveyed (
    tenant text COLLATE "C" NOT NULL,
    memory uuid NOT NULL,
    spread boolean NOT NULL,
    PRIMARY KEY (tenant, memory)
);
COMMENT ON TABLE unsurveyed IS 'Memories that wait for the consensus lane; with spread, so do their neighbours.';

CREATE INDEX entry_of_weights ON entry (tenant, operation)
WHERE operation IN ('outcome', 'consensus', 'reweight', 'calibrate');

GRANT SELECT, INSERT, UPDATE, DELETE ON vote, finding, transition, calibration, unweighed, unsurveyed TO amber_gate;
