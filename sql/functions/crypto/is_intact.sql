CREATE OR REPLACE FUNCTION is_intact(p_memory memory) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT p_memory.digest = digest_of('attachment', content_attachment(p_memory.salt, p_memory.details, p_memory.text))
$$;
