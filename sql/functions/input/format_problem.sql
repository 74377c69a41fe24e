-- What is wrong with a string that should have this format, or null. The patterns avoid counted repeats, which are slow.
CREATE OR REPLACE FUNCTION format_problem(p_text text, p_format text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE
        WHEN p_format = 'uuid' AND NOT (length(p_text) = 36 AND p_text ~ '^[-0-9a-f]+$' AND pg_input_is_valid(p_text, 'uuid')
            AND p_text LIKE '________-____-____-____-____________')
            THEN 'must be a UUID, in lower case'
        WHEN p_format = 'digest' AND NOT (length(p_text) = 64 AND p_text ~ '^[0-9a-f]+$')
            THEN 'must be 64 hexadecimal digits, in lower case'
        WHEN p_format = 'date-time' AND NOT (length(p_text) <= 40 AND pg_input_is_valid(p_text, 'timestamptz')
            AND p_text ~* '^\d\d\d\d-\d\d-\d\d([T ][012]\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[-+]\d\d(:?\d\d)?)?)?$'
            AND p_text COLLATE "C" BETWEEN '0001-01-03' AND '9999-12-29')
            THEN 'must be an ISO 8601 date or time, such as 2026-03-01T23:30:00-08:00'
        WHEN p_format = 'name' AND NOT (length(p_text) <= 63 AND p_text ~ '^[A-Za-z0-9][-A-Za-z0-9_.@]*$')
            THEN 'must be up to 63 letters, digits and _ . @ -, starting with a letter or digit'
        WHEN p_format = 'space' AND NOT (length(p_text) BETWEEN 1 AND 200 AND p_text !~ '[*\x01-\x1f\x7f]')
            THEN 'must be 1 to 200 characters, with no * and no control character'
    END
$$;
