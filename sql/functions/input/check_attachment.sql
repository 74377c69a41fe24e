CREATE OR REPLACE FUNCTION check_attachment(p_attachment bytea, p_digest text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (length(p_attachment) > 16 AND hex(digest_of('attachment', p_attachment)) = p_digest) IS NOT TRUE THEN
        PERFORM refuse('bad_attachment');
    END IF;
END
$$;
