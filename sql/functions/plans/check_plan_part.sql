-- check_value, with its refusal worded as the rejection of a query.
CREATE OR REPLACE FUNCTION check_plan_part(
    p_value jsonb, p_schema jsonb, p_name text, p_blocked_by text, p_hint text
) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_refusal text;
BEGIN
    PERFORM check_value(p_value, p_schema, p_name);
EXCEPTION WHEN SQLSTATE 'AM000' THEN
    GET STACKED DIAGNOSTICS v_refusal = PG_EXCEPTION_DETAIL;
    PERFORM reject_plan(
        p_blocked_by, concat(CASE SQLERRM WHEN 'unknown_field' THEN 'there is no ' END, v_refusal::jsonb ->> 'detail'),
        p_hint);
END
$$;
