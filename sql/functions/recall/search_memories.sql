-- Recall without its receipt, for walks and links: the k best memories for a text, best first.
CREATE OR REPLACE FUNCTION search_memories(p_scope scope, p_text text, p_vector halfvec, p_k integer)
RETURNS TABLE (id uuid, score float8, relevant boolean) LANGUAGE sql STABLE AS $$
    SELECT c.id, score_of(c.evidence, c.factor), c.relevant
    FROM unnest((rank_memories(p_scope, understand(p_text, p_vector, statement_timestamp()), p_k))[:p_k]) c
$$;
