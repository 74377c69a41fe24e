-- The link's spaces on this side that an agent is granted. With none, the link is not for that agent.
CREATE OR REPLACE FUNCTION linked_spaces(p_link link, p_agent identity) RETURNS text[]
LANGUAGE sql IMMUTABLE AS $$
    SELECT array_agg(space) FROM unnest(texts(p_link.terms -> 'spaces')) space
    WHERE space_granted(p_agent.spaces, space)
$$;
