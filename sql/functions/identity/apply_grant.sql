CREATE OR REPLACE FUNCTION apply_grant(p_req request, p_name text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_grant constant jsonb := p_req.args -> 'grant';
    v_cleared constant classification := class_cleared((v_grant ->> 'clearance')::integer);
    v_class constant classification := coalesce((v_grant ->> 'classification')::classification, v_cleared);
BEGIN
    IF p_name IN ('master', 'notary', 'housekeeper') THEN
        PERFORM refuse('reserved_name', p_name);
    ELSIF v_class > v_cleared THEN
        PERFORM refuse('invalid_argument',
            format('clearance %s does not reach the class %s', v_grant ->> 'clearance', v_class));
    END IF;
    UPDATE identity SET
        grant_entry = p_req.entry, operations = texts(v_grant -> 'operations'), spaces = texts(v_grant -> 'spaces'),
        clearance = (v_grant ->> 'clearance')::smallint, class = v_class, origin = (v_grant ->> 'origin')::origin
    WHERE tenant = p_req.tenant AND name = p_name;
    IF NOT FOUND THEN
        PERFORM refuse('not_enrolled', p_name);
    END IF;
END
$$;
