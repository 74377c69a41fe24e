CREATE OR REPLACE FUNCTION entry_id(p_envelope text) RETURNS uuid
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT uuid_of(digest_of('envelope', utf8(p_envelope)))
$$;
