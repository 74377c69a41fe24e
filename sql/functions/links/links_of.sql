-- The links that an agent may know of: those that reach one of its spaces, and those that it signed.
CREATE OR REPLACE FUNCTION links_of(p_req request) RETURNS SETOF link
LANGUAGE sql STABLE AS $$
    SELECT * FROM link l
    WHERE l.tenant = p_req.tenant AND (l.signer = (p_req.caller).name OR linked_spaces(l, p_req.caller) IS NOT NULL)
$$;
