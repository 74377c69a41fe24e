CREATE OR REPLACE FUNCTION handle_serve_link(p_req request) RETURNS reply
LANGUAGE sql AS $$
    SELECT * FROM disclose(p_req, lent_scope(
        p_req.tenant, (p_req.args ->> 'link')::uuid, (p_req.args -> 'version')::integer,
        (p_req.args ->> 'ceiling')::classification
    ), texts(p_req.args -> 'memories')::uuid[])
$$;
