-- The p_k events of each space that are nearest to a vector. A large space's index proposes them; where there is none,
-- or hidden memories crowd its answer, every vector is compared.
CREATE OR REPLACE FUNCTION nearest_in(p_scope scope, p_vector halfvec, p_k integer) RETURNS SETOF uuid
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_space text;
    v_one scope := p_scope;
    v_events uuid[];
BEGIN
    FOREACH v_space IN ARRAY CASE WHEN p_scope.model IS NULL THEN '{}' ELSE p_scope.spaces END LOOP
        v_one.spaces := ARRAY[v_space];
        v_events := ARRAY(
            SELECT memory FROM vectors_in(v_one, distinct_in_order(nearest_memories(v_one, NULL, p_vector, p_k + 40)))
            ORDER BY vector <#> p_vector LIMIT p_k);
        IF cardinality(v_events) < p_k THEN
            v_events := ARRAY(
                SELECT s.id FROM (
                    SELECT memory, entry FROM passage
                    WHERE tenant = p_scope.tenant AND space = v_space AND model = p_scope.model AND n = 1
                    ORDER BY vector <#> p_vector OFFSET 0
                ) p, event_by_id(ROW(p_scope.*), p.memory) s
                WHERE s.embedding = p.entry LIMIT p_k);
        END IF;
        RETURN QUERY SELECT unnest(v_events);
    END LOOP;
END
$$;
