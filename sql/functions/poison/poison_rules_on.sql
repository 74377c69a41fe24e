CREATE OR REPLACE FUNCTION poison_rules_on(p_req request) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_req.policy -> 'poison_rules' IS DISTINCT FROM 'false'
$$;
