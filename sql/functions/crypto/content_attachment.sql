-- A memory's content as it travels: the salt, the details in JSON, a zero byte, the text.
CREATE OR REPLACE FUNCTION content_attachment(p_salt bytea, p_details json, p_text text) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT p_salt || utf8(p_details::text) || '\x00'::bytea || utf8(p_text)
$$;
