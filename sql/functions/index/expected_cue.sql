-- The cue that a stored memory should have.
CREATE OR REPLACE FUNCTION expected_cue(p_tenant text, p_id uuid) RETURNS SETOF cue
LANGUAGE sql STABLE AS $$
    SELECT (made.cue).* FROM (
        SELECT cue_of(s, m.details::jsonb, m.text) AS cue
        FROM standing s JOIN memory m ON m.tenant = p_tenant AND m.id = p_id
        WHERE s.tenant = p_tenant AND s.id = p_id OFFSET 0) made
$$;
