-- Gives a variable its kind, and the column that stands for it in SQL, where its own name never goes.
CREATE OR REPLACE FUNCTION bind_variable(p_variables jsonb, p_name text, p_kind text) RETURNS jsonb
LANGUAGE plpgsql AS $$
BEGIN
    IF p_variables ? p_name THEN
        PERFORM reject_plan('grammar', format('%s names two things', p_name), 'Give each its own variable.');
    END IF;
    RETURN p_variables || jsonb_build_object(p_name, jsonb_build_object(
        'kind', p_kind, 'column', 'v' || lpad((SELECT count(*) FROM jsonb_object_keys(p_variables))::text, 2, '0')));
END
$$;
