-- A third of how much closer to the query than usual the turns around a slot are. A question before it counts double.
CREATE OR REPLACE FUNCTION meaning_nearby(
    p_threads bigint[], p_similarities float8[], p_asks boolean[], p_slot integer, p_usual float8
) RETURNS float8 LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (
        CASE WHEN p_threads[p_slot - 2] = p_threads[p_slot] THEN p_similarities[p_slot - 2] - p_usual ELSE 0 END
        + CASE WHEN p_threads[p_slot + 1] = p_threads[p_slot] THEN p_similarities[p_slot + 1] - p_usual ELSE 0 END
        + CASE WHEN p_threads[p_slot - 1] = p_threads[p_slot]
            THEN (p_similarities[p_slot - 1] - p_usual) * (1 + p_asks[p_slot - 1]::integer) ELSE 0 END) / 3
$$;
