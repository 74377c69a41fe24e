-- Compares a memory with its 3 to 24 nearest neighbours above cosine 0.7. Other signers among them support it, unless
-- at least two of them agree with each other clearly better than with it. Only clean, current, trusted memories that
-- every reader of this one can read have a say, and a copy or a derivative of it has none.
CREATE OR REPLACE FUNCTION poll_neighbours(p_memory standing, p_model text)
RETURNS TABLE (supporters text[], opponents text[], neighbours uuid[])
LANGUAGE sql STABLE AS $$
    WITH own AS (
        SELECT vector FROM passage
        WHERE tenant = p_memory.tenant AND memory = p_memory.id AND entry = p_memory.embedding AND n = 1
    ), near AS (
        SELECT s.id, s.writer, p.vector, -(p.vector <#> own.vector) AS similarity,
            s.writer <> p_memory.writer AND s.origin <> 'external' AND s.label <= 'unverified' AND s.successor IS NULL
                AND (p_memory.id = ANY (s.derived_from) OR s.id = ANY (p_memory.derived_from)) IS NOT TRUE
                AS independent
        FROM own, readable(
            ROW(p_memory.tenant, ARRAY[p_memory.space], p_memory.class, false, 'infinity', p_model)::scope) s
        JOIN passage p ON p.tenant = s.tenant AND p.memory = s.id AND p.entry = s.embedding AND p.n = 1
        WHERE s.id <> p_memory.id AND -(p.vector <#> own.vector) >= 0.7
        ORDER BY similarity DESC, s.id LIMIT 24
    ), verdict AS (
        SELECT array_agg(id) AS neighbours, count(*) >= 3 AS enough,
            array_agg(DISTINCT writer) FILTER (WHERE independent) AS signers,
            avg(similarity) FILTER (WHERE independent) + 0.1 < (
                SELECT avg(-(a.vector <#> b.vector)) FROM near a JOIN near b ON a.writer < b.writer
                WHERE a.independent AND b.independent) AS outlier
        FROM near
    )
    SELECT coalesce(CASE WHEN enough AND outlier IS NOT TRUE THEN signers END, '{}'),
        coalesce(CASE WHEN enough AND outlier THEN signers END, '{}'), coalesce(neighbours, '{}')
    FROM verdict
$$;
