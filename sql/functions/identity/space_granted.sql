-- A grant names spaces exactly, or by a prefix followed by *.
CREATE OR REPLACE FUNCTION space_granted(p_granted text[], p_space text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_granted text;
BEGIN
    FOREACH v_granted IN ARRAY p_granted LOOP
        IF v_granted = p_space OR (right(v_granted, 1) = '*' AND starts_with(p_space, left(v_granted, -1))) THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END
$$;
