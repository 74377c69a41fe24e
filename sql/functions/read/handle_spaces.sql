-- The spaces in which the caller can read something, by name. It steps from space to space along the index.
CREATE OR REPLACE FUNCTION handle_spaces(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    WITH RECURSIVE walk (space, found) AS (
        SELECT coalesce(p_req.args ->> 'after', '') COLLATE "C", false
        UNION ALL
        SELECT (SELECT min(s.space) FROM standing s WHERE s.tenant = p_req.tenant AND s.space > walk.space), true
        FROM walk WHERE walk.space IS NOT NULL
    )
    SELECT '{}'::jsonb, jsonb_build_object('spaces', ARRAY(
        SELECT walk.space FROM walk
        WHERE CASE WHEN walk.found AND space_granted((p_req.caller).spaces, walk.space) THEN EXISTS (
            SELECT FROM standing s WHERE s.tenant = p_req.tenant AND s.space = walk.space
                AND s.class <= (p_req.caller).class AND NOT is_withheld(s.label) OFFSET 0) END
        LIMIT (p_req.args ->> 'limit')::integer))
$$;
