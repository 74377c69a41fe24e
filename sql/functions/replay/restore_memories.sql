-- For a log that has just been verified. A memory whose content is damaged keeps the seal of what was signed, so reads
-- go on leaving it out.
CREATE OR REPLACE FUNCTION restore_memories(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM standing WHERE tenant = p_tenant;
    DELETE FROM unembedded WHERE tenant = p_tenant;
    DELETE FROM label_event WHERE tenant = p_tenant;
    DELETE FROM supersession WHERE tenant = p_tenant;

    WITH due AS MATERIALIZED (
        SELECT (r.memory).labels, (r.memory).corrections, expected_standing(
            r.memory,
            (
                SELECT m.details::jsonb FROM memory m
                WHERE m.tenant = p_tenant AND m.id = (r.memory).id AND m.digest = (r.memory).content AND is_intact(m)
            ),
            (SELECT secret FROM tenant WHERE tenant = p_tenant),
            (SELECT model_since FROM replayed_policy(p_tenant))) AS s
        FROM replay(p_tenant, 9223372036854775807) r
    ),

    stood AS (INSERT INTO standing SELECT (s).* FROM due ORDER BY (s).ord),

    labelled AS (INSERT INTO label_event SELECT l.* FROM due, unnest(labels) l),

    corrected AS (INSERT INTO supersession SELECT c.* FROM due, unnest(corrections) c)

    INSERT INTO unembedded (tenant, memory) SELECT p_tenant, (s).id FROM due WHERE (s).embedding IS NULL;
$$;
