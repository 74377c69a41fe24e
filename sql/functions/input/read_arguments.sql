-- A request's public and private fields as one checked object, with the declared defaults filled in.
CREATE OR REPLACE FUNCTION read_arguments(p_operation operation, p_public jsonb, p_private jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_defaults jsonb;
    v_misplaced text;
BEGIN
    SELECT jsonb_object_agg(key, value -> 'default') FILTER (WHERE value ? 'default'),
        min(key) FILTER (WHERE CASE WHEN value ? 'private' THEN p_public ELSE p_private END ? key)
    INTO v_defaults, v_misplaced FROM jsonb_each(p_operation.fields);
    IF v_misplaced IS NOT NULL THEN
        PERFORM refuse('misplaced_field', v_misplaced);
    END IF;
    RETURN coalesce(v_defaults, '{}')
        || checked_fields(p_public || p_private, p_operation.fields, p_operation.required, '');
END
$$;
