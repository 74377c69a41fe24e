CREATE OR REPLACE FUNCTION handle_check_tool_input(p_req request) RETURNS reply
LANGUAGE sql AS $$
    SELECT inspect_at(p_req, 'EXECUTED')
$$;
