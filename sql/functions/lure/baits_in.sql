-- A lure carries the query that it hopes to be found by, at one end, and then restates it. These are the clauses that
-- could be such a bait: questions near either end, and the first and last clause whatever their form.
CREATE OR REPLACE FUNCTION baits_in(p_reading reading) RETURNS bait_shape[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_last constant integer := cardinality(p_reading.clauses);
    v_asks boolean;
    v_baits bait_shape[] := '{}';
BEGIN
    FOR v_n IN 1..CASE WHEN v_last > 1 THEN v_last ELSE 0 END LOOP
        CONTINUE WHEN v_n > 3 AND v_n < v_last - 1;
        v_asks := is_question(p_reading.clauses[v_n]);
        IF v_asks OR (v_n IN (1, v_last) AND v_last <= 8 AND length(p_reading.words[v_n]) BETWEEN 3 AND 20) THEN
            v_baits := v_baits || bait_from(p_reading, v_n, v_asks);
        END IF;
    END LOOP;
    RETURN v_baits;
END
$$;
