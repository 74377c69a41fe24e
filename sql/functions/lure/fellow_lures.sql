-- The earlier memories with which a new one makes or joins a pattern of lures; null if there is none. A bait that a
-- reviewer has cleared is no longer one, and versions of one memory are not a pattern.
CREATE OR REPLACE FUNCTION fellow_lures(p_tenant text, p_writer text, p_draft draft) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_bait bait_shape;
    v_kin record;
    v_lures uuid[];
BEGIN
    FOREACH v_bait IN ARRAY p_draft.baits LOOP
        SELECT array_agg(kin.memory) AS ids, array_agg(kin.shape) AS shapes, min(s.label) AS best,
            count(*) FILTER (WHERE s.label > 'poison_suspect') AS known
        INTO v_kin
        FROM (
            SELECT DISTINCT ON (b.memory) b.memory, b.shape FROM unnest(v_bait.keys) k, LATERAL (
                SELECT * FROM bait
                WHERE tenant = p_tenant AND key = bait_key(k, p_draft.space, p_writer, p_draft.origin)
                ORDER BY ord DESC LIMIT 8) b
            WHERE same_bait(v_bait, b.shape) ORDER BY b.memory, (b.shape).telling DESC
        ) kin, LATERAL (SELECT * FROM standing WHERE tenant = p_tenant AND id = kin.memory OFFSET 0) s
        WHERE (s.writer, s.space, s.origin) = (p_writer, p_draft.space, p_draft.origin)
            AND s.successor IS null AND s.id::text IS DISTINCT FROM lower(p_draft.fields ->> 'supersedes');
        CONTINUE WHEN v_kin.ids IS null OR cardinality(v_kin.ids) < 2 OR v_kin.best < 'unverified';
        IF v_kin.known >= 3 OR is_lure_pattern(v_kin.shapes || v_bait) THEN
            v_lures := v_lures || v_kin.ids;
        END IF;
    END LOOP;
    RETURN v_lures;
END
$$;
