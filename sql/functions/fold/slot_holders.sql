-- For each of these memories, the position of the one that holds its slot: its own, unless it is a copy or one of at
-- least p_least paraphrases. A member whose mean affinity is far below its group's is the odd one out, and stays apart.
CREATE OR REPLACE FUNCTION slot_holders(p_tenant text, p_ids uuid[], p_least integer) RETURNS integer[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_pair record;
    v_groups integer[];
    v_holders integer[];
    v_a integer[];
    v_b integer[];
    v_affinities float8[];
    v_originals integer[];
    v_links integer := 0;
BEGIN
    FOR v_n IN 1..cardinality(p_ids) LOOP
        v_groups[v_n] := v_n;
    END LOOP;
    v_holders := v_groups;
    v_originals := v_groups;
    FOR v_pair IN SELECT * FROM likenesses(p_tenant, p_ids) LOOP
        v_a := v_a || v_pair.a;
        v_b := v_b || v_pair.b;
        v_affinities := v_affinities || v_pair.affinity;
        IF v_pair.paraphrase THEN
            v_groups := array_replace(v_groups, v_groups[v_pair.b], v_groups[v_pair.a]);
            v_links := v_links + 1;
        END IF;
        IF v_pair.original IS NOT NULL THEN
            v_originals := array_replace(
                v_originals, v_pair.a + v_pair.b - v_pair.original, v_originals[v_pair.original]);
        END IF;
    END LOOP;
    IF v_links >= p_least - 1 THEN
        v_holders := group_leaders(v_groups, v_a, v_b, v_affinities, p_least);
    END IF;
    FOR v_n IN 1..cardinality(p_ids) LOOP
        v_holders[v_n] := v_originals[v_holders[v_n]];
    END LOOP;
    RETURN v_holders;
END
$$;
