CREATE OR REPLACE FUNCTION inclusion_path(p_tenant text, p_index bigint, p_size bigint) RETURNS bytea[]
LANGUAGE sql STABLE AS $$
    SELECT ARRAY(SELECT range_root(p_tenant, s.start, s.stop) FROM merkle_siblings(p_index, p_size) s ORDER BY s.height)
$$;
