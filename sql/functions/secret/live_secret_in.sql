-- The kind of the first recognisable credential in a text, or null. Each shape has hints, which cost far less to look
-- for than the shape itself. Masked values and placeholders are not credentials.
CREATE OR REPLACE FUNCTION live_secret_in(p_text text) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    -- Every shape holds an address with a login, or a long unbroken run.
    IF p_text COLLATE "C" !~ '://|[!-~]{12}' THEN
        RETURN null;
    END IF;
    RETURN (
        SELECT s.kind FROM secret_shapes() s, lower(p_text COLLATE "C") lowered
        WHERE CASE WHEN lowered LIKE ANY (s.hints) THEN EXISTS (
            SELECT FROM regexp_matches(p_text COLLATE "C", s.pattern, 'g') m
            WHERE m[1] !~* 'xxxxx|\*\*\*|\.\.\.|your[-_]|redacted|placeholder|changeme'
                AND (s.issued OR looks_random(m[1]))) END
        LIMIT 1
    );
END
$$;
