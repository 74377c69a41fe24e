CREATE OR REPLACE FUNCTION identity_at(p_authority jsonb, p_name text, p_place bigint) RETURNS identity
LANGUAGE sql STABLE AS $$
    SELECT jsonb_populate_record(null::identity, version_at(p_authority #> ARRAY['identities', p_name], p_place))
$$;
