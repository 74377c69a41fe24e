-- Reads the eligible memories among these ids, or with none all of them, and scores the channels that need no others.
-- A whole space is three scans and two hash joins, also when the planner takes it for empty.
CREATE OR REPLACE FUNCTION gather(p_scope scope, p_query query, p_ids uuid[]) RETURNS pool
LANGUAGE plpgsql STABLE SET enable_nestloop = off SET enable_mergejoin = off AS $$
DECLARE
    v_filter constant filter := p_query.filter;
    v_identifier constant boolean := heeds(p_query, 'identifier') AND l2_norm(p_query.identifiers) > 0;
    v_speaker constant boolean := heeds(p_query, 'speaker');
    v_time constant boolean := heeds(p_query, 'time') AND (p_query.asks_when OR p_query.days IS NOT NULL);
    v_procedure constant boolean := heeds(p_query, 'procedure') AND p_query.asks_how;
    v_substance constant boolean := heeds(p_query, 'substance');
    v_pool pool;
BEGIN
    SELECT
        array_agg(id), array_agg(strand), array_agg(superseded), array_agg(factor),
        array_agg(terms), array_agg(length), array_agg(asks), array_agg(similarity),
        array_agg(4::float8 * (inner_product(terms, p_query.identifiers) > 0)::integer) FILTER (WHERE v_identifier),
        array_agg(1.15::float8 * (inner_product(terms, p_query.speakers) > 0)::integer) FILTER (WHERE v_speaker),
        array_agg(time_channel(p_query.days, p_query.asks_when, at, days)) FILTER (WHERE v_time),
        array_agg(1.5::float8 * instructs::integer) FILTER (WHERE v_procedure),
        array_agg(substance::float8) FILTER (WHERE v_substance)
    INTO v_pool
    FROM (
        SELECT s.*, c.terms, c.length, c.asks, c.days, c.instructs, c.substance, p.similarity
        FROM (
            SELECT id, ord, at, embedding, strand_of(space, thread) AS strand, successor IS NOT NULL AS superseded,
                factor_of(weight, origin, label) AS factor
            FROM eligible(ROW(p_scope.*), v_filter) ORDER BY space, ord OFFSET 0) s
        JOIN cue c ON c.tenant = p_scope.tenant AND c.space = ANY (p_scope.spaces) AND c.memory = s.id
        LEFT JOIN (
            SELECT memory, entry, max(inner_product(vector, p_query.vector)) AS similarity
            FROM (
                SELECT memory, entry, vector FROM passage
                WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) AND model = p_scope.model
                    AND p_query.vector IS NOT NULL
                ORDER BY space, memory OFFSET 0) in_space
            GROUP BY memory, entry) p ON p.memory = s.id AND p.entry = s.embedding
        WHERE p_ids IS NULL
        UNION ALL
        SELECT s.id, s.ord, s.at, s.embedding, strand_of(s.space, s.thread), s.successor IS NOT NULL,
            factor_of(s.weight, s.origin, s.label), c.terms, c.length, c.asks, c.days, c.instructs, c.substance, (
                SELECT max(inner_product(vector, p_query.vector)) FROM passage
                WHERE tenant = p_scope.tenant AND memory = s.id AND entry = s.embedding)
        FROM (SELECT DISTINCT unnest(p_ids) AS id) wanted, eligible_memory(ROW(p_scope.*), v_filter, wanted.id) s,
            LATERAL (SELECT * FROM cue WHERE tenant = p_scope.tenant AND space = s.space AND memory = s.id OFFSET 0) c
        WHERE p_ids IS NOT NULL
        ORDER BY strand, ord, id) opened;
    RETURN v_pool;
END
$$;
