-- One item of a save, as it passes through the stages.
CREATE TYPE draft AS (
    item integer,
    fields jsonb,  -- the item as the body has it
    space text COLLATE "C",
    origin origin,
    class classification,
    derived_from uuid[],
    digest bytea,
    salt bytea,
    written json,  -- the details, byte for byte
    details jsonb,
    text text,
    vectors halfvec[],
    id uuid,
    ord bigint,
    label label,
    reasons text[],
    refusal jsonb,
    reading reading,
    baits bait_shape[],
    lures uuid[],  -- the earlier memories whose pattern it completes
    canaries text[]
);
