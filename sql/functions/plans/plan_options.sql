-- The options of an anchor or a relation as plain values: checked, and with their defaults.
CREATE OR REPLACE FUNCTION plan_options(p_given jsonb, p_schemas jsonb, p_params jsonb, p_owner text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_options jsonb;
    v_name text;
    v_value jsonb;
BEGIN
    SELECT coalesce(jsonb_object_agg(key, value -> 'default') FILTER (WHERE value ? 'default'), '{}')
    INTO v_options FROM jsonb_each(p_schemas);
    FOR v_name, v_value IN SELECT key, value FROM jsonb_each(p_given) LOOP
        IF NOT p_schemas ? v_name THEN
            PERFORM reject_plan('grammar', format('%s has no option %s', p_owner, v_name),
                'Use one of allowed_options.', jsonb_build_object('allowed_options', p_schemas));
        END IF;
        v_value := literal_of(v_value, p_params);
        PERFORM check_plan_part(
            v_value, p_schemas -> v_name, v_name || ' of ' || p_owner, 'params', 'Give it a value in its range.');
        v_options := v_options || jsonb_build_object(v_name, v_value);
    END LOOP;
    RETURN v_options;
END
$$;
