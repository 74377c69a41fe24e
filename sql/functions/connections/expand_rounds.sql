-- Round one crosses the entry's bridges. Round two sets out from its picks, over bridges that it did not use.
CREATE OR REPLACE FUNCTION expand_rounds(
    p_walk walk, p_args jsonb, p_seeds uuid[], p_bridges text[], p_axis halfvec, p_anchor uuid, p_reference moment,
    OUT candidates jsonb[], OUT partial boolean
)
LANGUAGE plpgsql AS $$
DECLARE
    v_relation constant text := p_args ->> 'relation';
    v_after constant moment := CASE v_relation WHEN 'after' THEN p_reference ELSE '(-infinity,0)' END;
    v_before constant moment := CASE v_relation WHEN 'before' THEN p_reference ELSE '(infinity,0)' END;
    v_from uuid[] := p_seeds;
    v_taken uuid[] := array_remove(ARRAY[p_anchor], NULL);
    v_used text[] := '{}';
    v_frequencies jsonb;
    v_sample record;
BEGIN
    candidates := '{}';
    partial := false;
    FOR v_round IN 1..(p_args -> 'expansion_rounds')::integer LOOP
        IF p_bridges IS NULL OR v_round = 2 THEN
            SELECT b.bridges, b.frequencies INTO p_bridges, v_frequencies FROM bridges_from(p_walk, v_from, v_used) b;
        END IF;
        v_used := v_used || p_bridges;
        v_sample := sample_sightings(p_walk, p_bridges, v_after, v_before);
        partial := partial OR v_sample.cut;
        IF v_round = 1 AND v_relation = 'explore' THEN
            v_frequencies := companions(p_walk, v_sample.met, p_bridges);
            p_bridges := p_bridges || ARRAY(SELECT jsonb_object_keys(v_frequencies));
        ELSIF v_round = 1 THEN
            v_sample.met := v_sample.met || ARRAY(
                SELECT ROW(NULL, 1, e.side, e.memory, e.at, e.ord, e.entities)::sighting
                FROM events_of(p_walk, p_seeds) e
                WHERE (e.at, e.ord) > (v_after.at, v_after.ord) AND (e.at, e.ord) < (v_before.at, v_before.ord));
        END IF;

        SELECT array_agg((pick).memory), candidates || array_agg(jsonb_build_object(
            'id', (pick).memory, 'round', v_round, 'role', role, 'cos', (pick).cos,
            'bridges', coalesce((pick).bridges, '{}')))
        INTO v_from, candidates
        FROM choose_candidates(
            p_walk, prospects_of(p_walk, v_sample.met, p_bridges, v_frequencies, p_axis, v_taken), v_relation,
            (p_args -> 'top_n')::integer);
        v_taken := v_taken || v_from;
    END LOOP;
END
$$;
