-- The same ids, with one slot for each group of three or more paraphrases by one writer, and for a memory and its
-- copies. The rest move down, never out: each lets four other slots go first, so a group has one hit in any five.
-- Only the head is compared, unless folding leaves it short of p_k.
CREATE OR REPLACE FUNCTION select_hits(p_tenant text, p_ids uuid[], p_k integer) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_most constant integer := least(coalesce(cardinality(p_ids), 0), 64);
    v_width integer := least(greatest(p_k + 2, 12), v_most);
    v_holders integer[];
    v_holder integer;
    v_kept uuid[];
    v_folded uuid[];
    v_behind integer[];  -- for each of those, how many slots go before it
    v_reached integer[];  -- the same, by holder, for its group's latest member
BEGIN
    WHILE v_most > 1 LOOP
        v_holders := slot_holders(p_tenant, p_ids[:v_width], 3);
        v_kept := '{}';
        v_folded := '{}';
        v_behind := '{}';
        v_reached := '{}';
        FOR v_n IN 1..v_width LOOP
            v_holder := v_holders[v_n];
            IF p_ids[v_holder] <> ALL (v_kept || v_folded) THEN
                v_kept := v_kept || p_ids[v_holder];
                v_reached[v_holder] := cardinality(v_kept);
            END IF;
            IF p_ids[v_n] <> ALL (v_kept) THEN
                v_reached[v_holder] := greatest(v_reached[v_holder] + 4, cardinality(v_kept));
                v_folded := v_folded || p_ids[v_n];
                v_behind := v_behind || v_reached[v_holder];
            END IF;
        END LOOP;
        EXIT WHEN v_folded = '{}';
        IF cardinality(v_kept) >= p_k OR v_width = v_most THEN
            RETURN ARRAY(
                SELECT id FROM (
                    SELECT id, n AS slot, 0 AS n FROM unnest(v_kept || p_ids[v_width + 1:]) WITH ORDINALITY k (id, n)
                    UNION ALL
                    SELECT * FROM unnest(v_folded, v_behind) WITH ORDINALITY) placed
                ORDER BY slot, n);
        END IF;
        v_width := least(v_width + 2 * cardinality(v_folded), v_most);
    END LOOP;
    RETURN p_ids;
END
$$;
