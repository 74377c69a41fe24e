-- The same ids, with one slot for each group of three or more paraphrases by one writer, and for a memory and its
-- copies. The rest move to the end, never out. Only the head is compared, unless folding leaves it short of p_k.
CREATE OR REPLACE FUNCTION select_hits(p_tenant text, p_ids uuid[], p_k integer) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_most constant integer := least(coalesce(cardinality(p_ids), 0), 64);
    v_width integer := least(greatest(p_k + 2, 12), v_most);
    v_holders integer[];
    v_kept uuid[];
    v_folded uuid[];
BEGIN
    WHILE v_most > 1 LOOP
        v_holders := slot_holders(p_tenant, p_ids[:v_width], 3);
        v_kept := '{}';
        v_folded := '{}';
        FOR v_n IN 1..v_width LOOP
            IF p_ids[v_holders[v_n]] <> ALL (v_kept) THEN
                v_kept := v_kept || p_ids[v_holders[v_n]];
            END IF;
            IF p_ids[v_n] <> ALL (v_kept) THEN
                v_folded := v_folded || p_ids[v_n];
            END IF;
        END LOOP;
        IF cardinality(v_kept) >= p_k OR v_width = v_most THEN
            RETURN v_kept || p_ids[v_width + 1:] || v_folded;
        END IF;
        v_width := least(v_width + 2 * cardinality(v_folded) + 1, v_most);
    END LOOP;
    RETURN p_ids;
END
$$;
