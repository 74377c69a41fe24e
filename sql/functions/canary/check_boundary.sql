CREATE OR REPLACE PROCEDURE amber.check_boundary(
    boundary text, text text, tool text DEFAULT null, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform(
        CASE upper(boundary)
            WHEN 'RELAYED' THEN 'check_context' WHEN 'EXECUTED' THEN 'check_tool_input'
            WHEN 'EXPOSED' THEN 'check_tool_output' ELSE 'check_' || lower(boundary) END,
        jsonb_strip_nulls(jsonb_build_object('text', text, 'tool', tool)), null, result, ticket);
    IF result ? 'refusal' THEN
        RAISE EXCEPTION USING ERRCODE = result #>> '{refusal,sqlstate}', MESSAGE = result #>> '{refusal,message}',
            HINT = result #>> '{refusal,hint}', DETAIL = (result -> 'refusal') - '{sqlstate,message,hint}'::text[];
    END IF;
END
$$;

COMMENT ON PROCEDURE amber.check_boundary IS
'Checks text at RELAYED, EXECUTED or EXPOSED, as a bound login role. A canary raises once the evidence is committed.';
GRANT EXECUTE ON PROCEDURE amber.check_boundary TO amber_client;
