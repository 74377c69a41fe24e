-- What every candidate has in common with some hit. Recall has found all of them readable.
CREATE OR REPLACE FUNCTION common_ground(p_tenant text, p_candidates uuid[], p_hits uuid[]) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_threads text[];
    v_entities text[];
BEGIN
    SELECT array_agg(s.thread), array_agg(entity) INTO v_threads, v_entities
    FROM (SELECT thread, unnest(entities || '{NULL}') AS entity FROM standing
        WHERE tenant = p_tenant AND id = ANY (p_hits)) s;
    RETURN (
        SELECT CASE
            WHEN bool_and(coalesce(thread = ANY (v_threads), false)) THEN 'same_thread'
            WHEN bool_and(entities && v_entities) THEN 'shared_entity'
            ELSE 'similar_meaning' END
        FROM standing WHERE tenant = p_tenant AND id = ANY (p_candidates));
END
$$;
