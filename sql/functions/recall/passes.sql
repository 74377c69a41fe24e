CREATE OR REPLACE FUNCTION passes(p_filter filter, p_metadata jsonb, p_tags text[], p_at timestamptz) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (p_filter.since IS NULL OR p_at >= p_filter.since) AND (p_filter.until IS NULL OR p_at < p_filter.until)
        AND (p_filter.tags IS NULL OR coalesce(p_tags @> p_filter.tags, false))
        AND (p_filter.metadata IS NULL OR coalesce(p_metadata, '{}') @@ p_filter.metadata)
$$;
