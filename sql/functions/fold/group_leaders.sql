-- For each position, the first of its group, or itself if the group is small or it is the odd one out. A pair that
-- shares too little to have been measured counts as 1, about the affinity of two texts on one subject.
CREATE OR REPLACE FUNCTION group_leaders(
    p_groups integer[], p_a integer[], p_b integer[], p_affinities float8[], p_least integer
) RETURNS integer[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_excess float8[] := array_fill(0, ARRAY[cardinality(p_groups)]);
    v_totals float8[] := v_excess;
    v_firsts integer[];
    v_leaders integer[];
    v_pair float8;
    v_size integer;
BEGIN
    FOR v_n IN 1..cardinality(p_a) LOOP
        CONTINUE WHEN p_groups[p_a[v_n]] <> p_groups[p_b[v_n]];
        v_pair := least(p_affinities[v_n], 2.4) - 1;  -- capped, or copies would make every paraphrase look odd
        v_excess[p_a[v_n]] := v_excess[p_a[v_n]] + v_pair;
        v_excess[p_b[v_n]] := v_excess[p_b[v_n]] + v_pair;
        v_totals[p_groups[p_a[v_n]]] := v_totals[p_groups[p_a[v_n]]] + 2 * v_pair;
    END LOOP;
    FOR v_n IN 1..cardinality(p_groups) LOOP
        v_size := cardinality(array_positions(p_groups, p_groups[v_n]));
        v_leaders[v_n] := v_n;
        IF v_size >= p_least AND (v_totals[p_groups[v_n]] / v_size - v_excess[v_n]) / (v_size - 1) <= 0.3 THEN
            v_firsts[p_groups[v_n]] := coalesce(v_firsts[p_groups[v_n]], v_n);
            v_leaders[v_n] := v_firsts[p_groups[v_n]];
        END IF;
    END LOOP;
    RETURN v_leaders;
END
$$;
