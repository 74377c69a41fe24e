-- The links that an agent may know of.
CREATE OR REPLACE FUNCTION links_of(p_req request) RETURNS SETOF link
LANGUAGE sql STABLE AS $$
    SELECT * FROM link l
    WHERE l.tenant = p_req.tenant AND (may(p_req.caller, 'link') OR linked_spaces(l, p_req.caller) IS NOT NULL)
$$;
