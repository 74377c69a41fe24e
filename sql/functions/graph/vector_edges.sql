-- SIMILAR and FAR. Between bound events they filter. Otherwise SIMILAR opens the k nearest events, and FAR, which no
-- index can serve, looks through the newest.
CREATE OR REPLACE FUNCTION vector_edges(p_walk walk, p_step jsonb, p_sources text[], p_targets text[])
RETURNS SETOF edge
LANGUAGE plpgsql AS $$
DECLARE
    v_far constant boolean := p_step ->> 'relation' = 'FAR';
    v_bound constant numeric := coalesce(p_step -> 'max', p_step -> 'min');
    v_k constant integer := CASE WHEN NOT v_far THEN coalesce((p_step -> 'k')::integer, 10) END;
    v_sources text[];
    v_share integer;
    v_cut boolean;
BEGIN
    IF p_targets IS NULL OR p_step ? 'k' THEN
        p_sources := distinct_in_order(p_sources);
        v_sources := p_sources[:p_walk.budget / 100];
        v_share := p_walk.budget * least(4, cardinality(v_sources)) / cardinality(v_sources);
        RETURN QUERY SELECT * FROM cut_by('frontier', v_sources <> p_sources);
        IF v_far THEN
            SELECT array_agg(source) FILTER (WHERE n <= v_share), array_agg(id::text) FILTER (WHERE n <= v_share),
                max(n) > v_share
            INTO p_sources, p_targets, v_cut
            FROM unnest(p_walk.sides) s, newest_in(s.scope, v_share + 1) WITH ORDINALITY newest (id, n),
                unnest(v_sources) source;
            RETURN QUERY SELECT * FROM cut_by('fan_out', v_cut);
        ELSE
            SELECT array_agg(v.memory::text), array_agg(nearest::text) INTO p_sources, p_targets
            FROM vectors_of(p_walk, v_sources::uuid[]) v, unnest(p_walk.sides) s,
                nearest_in(s.scope, v.vector, v_k + 1) nearest
            WHERE in_time(p_walk.deadline);
        END IF;
    END IF;

    RETURN QUERY
    SELECT (c).* FROM (
        SELECT c, row_number() OVER (PARTITION BY c.source ORDER BY c.cos DESC, c.target) AS n
        FROM cosines(p_walk, p_sources, p_targets) c
        WHERE c.source <> c.target AND CASE WHEN v_far THEN c.cos < v_bound ELSE c.cos >= v_bound END
    ) ranked WHERE v_far OR v_sources IS NULL OR n <= v_k;
END
$$;
