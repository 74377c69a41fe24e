-- Refuses unknown, missing and ill-formed fields by name. A null counts as absent, and is left out of the result.
CREATE OR REPLACE FUNCTION checked_fields(p_object jsonb, p_fields jsonb, p_required text[], p_path text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_name text;
    v_value jsonb;
    v_checked jsonb := p_object;
BEGIN
    FOR v_name, v_value IN SELECT key, value FROM jsonb_each(p_object) LOOP
        IF NOT p_fields ? v_name THEN
            PERFORM refuse('unknown_field', p_path || v_name, jsonb_build_object('field', left(p_path || v_name, 100)));
        ELSIF v_value = 'null' THEN
            v_checked := v_checked - v_name;
        ELSE
            PERFORM check_value(v_value, p_fields -> v_name, p_path || v_name);
        END IF;
    END LOOP;
    FOREACH v_name IN ARRAY coalesce(p_required, '{}') LOOP
        IF NOT v_checked ? v_name THEN
            PERFORM refuse('invalid_argument', p_path || v_name || ' is required', jsonb_build_object('field', v_name));
        END IF;
    END LOOP;
    RETURN v_checked;
END
$$;
