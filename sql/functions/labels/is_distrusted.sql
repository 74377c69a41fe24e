CREATE OR REPLACE FUNCTION is_distrusted(p_req request) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (
        SELECT FROM distrust WHERE tenant = p_req.tenant AND identity = (p_req.caller).name AND since <= p_req.at);
END
$$;
