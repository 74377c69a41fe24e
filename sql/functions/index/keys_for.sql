-- The index of keys is shared, so a term has another key in each space.
CREATE OR REPLACE FUNCTION keys_for(p_tenant text, p_space text, p_terms integer[]) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_salt constant integer := hashtext((p_tenant || ' ' || p_space) COLLATE "C");
BEGIN
    RETURN ARRAY(SELECT to_hex(term # v_salt) FROM unnest(p_terms) term);
END
$$;
