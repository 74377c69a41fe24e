-- The earlier memories with which a new one makes or joins a pattern of lures; null if there is none. It takes the same
-- bait to make a pattern, and only a like one, with a like answer, to be part of it. A bait that a reviewer has
-- cleared is no longer one, and versions of one memory are not a pattern.
CREATE OR REPLACE FUNCTION fellow_lures(p_tenant text, p_writer text, p_draft draft) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_bait bait_shape;
    v_kin record;
    v_lures uuid[];
BEGIN
    FOREACH v_bait IN ARRAY p_draft.baits LOOP
        SELECT array_agg(kin.memory) AS ids, array_agg(kin.shape) FILTER (WHERE kin.same) AS shapes,
            min(s.label) AS best, count(*) FILTER (WHERE s.label > 'poison_suspect') AS known
        INTO v_kin
        FROM (
            SELECT DISTINCT ON (b.memory) b.memory, b.shape, same_bait(v_bait, b.shape) AS same
            FROM unnest(v_bait.keys) k, LATERAL (
                SELECT * FROM bait
                WHERE tenant = p_tenant AND key = bait_key(k, p_draft.space, p_writer, p_draft.origin)
                ORDER BY ord DESC LIMIT 8) b
            WHERE (b.shape).keys[1] = v_bait.keys[1] OR (overlap(v_bait.words, (b.shape).words, 3) >= 0.45
                AND overlap(v_bait.body, (b.shape).body, 8) BETWEEN 0.15 AND 0.7)
            ORDER BY b.memory, same DESC, (b.shape).telling DESC
        ) kin, LATERAL (SELECT * FROM standing WHERE tenant = p_tenant AND id = kin.memory OFFSET 0) s
        WHERE (s.writer, s.space, s.origin) = (p_writer, p_draft.space, p_draft.origin)
            AND s.successor IS NULL AND s.id::text IS DISTINCT FROM lower(p_draft.fields ->> 'supersedes');
        CONTINUE WHEN v_kin.ids IS NULL OR cardinality(v_kin.ids) < 2 OR v_kin.best < 'unverified';
        IF v_kin.known >= 3 OR is_lure_pattern(v_kin.shapes || v_bait) THEN
            v_lures := v_lures || v_kin.ids;
        END IF;
    END LOOP;
    RETURN v_lures;
END
$$;
