CREATE OR REPLACE FUNCTION projection_fault(p_tenant text) RETURNS fault
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_area text;
    v_found text;
BEGIN
    FOR v_area IN SELECT projection_areas() LOOP
        EXECUTE format('SELECT concat(subject, '': '', detail) FROM %I($1) LIMIT 1', 'check_' || v_area)
        INTO v_found USING p_tenant;
        IF v_found IS NOT NULL THEN
            RETURN fault_of('projection_damaged', format('%s: %s', v_area, v_found));
        END IF;
    END LOOP;
    RETURN NULL;
EXCEPTION WHEN data_exception THEN  -- whose words could quote stored text
    RETURN fault_of('projection_damaged', v_area || ': it holds a value that cannot be read');
END
$$;
