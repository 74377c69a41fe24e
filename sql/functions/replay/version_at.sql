-- Of versions in the order of their places, the last from before this place.
CREATE OR REPLACE FUNCTION version_at(p_versions jsonb, p_place bigint) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    v_low integer := 0;
    v_high integer := jsonb_array_length(p_versions);
    v_middle integer;
BEGIN
    WHILE v_low < v_high LOOP
        v_middle := (v_low + v_high) / 2;
        IF (p_versions #> ARRAY[v_middle::text, 'place'])::bigint < p_place THEN
            v_low := v_middle + 1;
        ELSE
            v_high := v_middle;
        END IF;
    END LOOP;
    RETURN CASE WHEN v_low > 0 THEN p_versions -> (v_low - 1) END;
END
$$;
