-- Reads the eligible memories among these ids, or with none all of them, and scores the channels that need no others.
-- A whole space is three scans and two hash joins, also when the planner takes it for empty.
CREATE OR REPLACE FUNCTION gather(p_scope scope, p_query query, p_ids uuid[]) RETURNS pool
LANGUAGE plpgsql STABLE SET enable_nestloop = off SET enable_mergejoin = off SET enable_hashagg = off AS $$
DECLARE
    v_filter constant filter := p_query.filter;
    v_identifiers constant sparsevec := CASE
        WHEN heeds(p_query, 'identifier') AND l2_norm(p_query.identifiers) > 0 THEN p_query.identifiers END;
    v_speakers constant integer[] := CASE WHEN heeds(p_query, 'speaker') THEN p_query.terms END;
    v_timed constant boolean := heeds(p_query, 'time') AND (p_query.asks_when OR p_query.days IS NOT NULL);
    v_how constant boolean := heeds(p_query, 'procedure') AND p_query.asks_how;
    v_substance constant float8 := heeds(p_query, 'substance')::integer;
    v_trust constant boolean := heeds(p_query, 'trust');
    v_pool pool;
BEGIN
    SELECT
        array_agg(id), array_agg(strand), array_agg(speaker), array_agg(terms), array_agg(length), array_agg(asks),
        array_agg(similarity),
        array_agg(by_identifier + by_speaker + by_time + by_procedure + by_substance),
        array_agg(jsonb_build_object(
            'identifier', by_identifier, 'speaker', by_speaker, 'time', by_time, 'procedure', by_procedure,
            'substance', by_substance)) FILTER (WHERE p_query.explain),
        array_agg(factor), array_agg(superseded), greatest(avg(length), 1),
        -- A few memories say little about what is usual, so three unrelated ones are assumed among them.
        (coalesce(sum(similarity), 0) + 0.3) / (count(similarity) + 3)
    INTO v_pool
    FROM (
        SELECT s.id, s.ord, s.at, s.strand, s.superseded, s.factor,
            c.speaker, c.terms, c.length, c.asks, c.days, c.instructs, c.substance, p.similarity
        FROM (
            SELECT id, ord, at, embedding, strand_of(space, thread) AS strand,
                factor_of(weight, origin, label, v_trust) AS factor,
                successor IS NOT NULL AND is_in_sight(p_scope, successor) AS superseded
            FROM eligible(ROW(p_scope.*), v_filter) ORDER BY space, ord OFFSET 0) s
        JOIN cue c ON c.tenant = p_scope.tenant AND c.space = ANY (p_scope.spaces) AND c.memory = s.id
        LEFT JOIN (
            SELECT memory, entry, max(inner_product(vector, p_query.vector)) AS similarity
            FROM (
                SELECT space, memory, entry, vector FROM passage
                WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) AND model = p_scope.model
                    AND p_query.vector IS NOT NULL
                ORDER BY space, memory, entry) in_space
            GROUP BY space, memory, entry) p ON p.memory = s.id AND p.entry = s.embedding
        WHERE p_ids IS NULL
        UNION ALL
        SELECT s.id, s.ord, s.at, strand_of(s.space, s.thread),
            s.successor IS NOT NULL AND is_in_sight(p_scope, s.successor),
            factor_of(s.weight, s.origin, s.label, v_trust),
            c.speaker, c.terms, c.length, c.asks, c.days, c.instructs, c.substance, (
                SELECT max(inner_product(vector, p_query.vector)) FROM passage
                WHERE tenant = p_scope.tenant AND memory = s.id AND entry = s.embedding)
        FROM (SELECT DISTINCT unnest(p_ids) AS id) wanted, eligible_memory(ROW(p_scope.*), v_filter, wanted.id) s,
            LATERAL (SELECT * FROM cue WHERE tenant = p_scope.tenant AND space = s.space AND memory = s.id OFFSET 0) c
        WHERE p_ids IS NOT NULL
        ORDER BY strand, ord, id) opened,
        LATERAL (SELECT
            CASE WHEN inner_product(terms, v_identifiers) > 0 THEN 4::float8 ELSE 0 END AS by_identifier,
            CASE WHEN speaker = ANY (v_speakers) THEN 1.15::float8 ELSE 0 END AS by_speaker,
            CASE WHEN v_timed THEN time_channel(p_query.days, p_query.asks_when, at, days) ELSE 0 END AS by_time,
            CASE WHEN v_how AND instructs THEN 1.5::float8 ELSE 0 END AS by_procedure,
            v_substance * substance AS by_substance) channel;
    RETURN v_pool;
END
$$;
