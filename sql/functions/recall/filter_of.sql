-- The conditions of a request, or null if it has none.
CREATE OR REPLACE FUNCTION filter_of(p_args jsonb) RETURNS filter
LANGUAGE plpgsql AS $$
DECLARE
    v_filter filter;
BEGIN
    IF NOT p_args ?| '{where,tags,since,until}' THEN
        RETURN NULL;
    END IF;
    IF p_args @? 'strict $.where.* ? (@.type() == "object" && !exists(@.*))'
        OR (SELECT count(*) FROM jsonb_object_keys(p_args -> 'where')) > 100 THEN
        PERFORM refuse('invalid_filter', 'it takes up to 100 fields, each with a value or a test');
    END IF;
    SELECT string_agg(metadata_condition(field.key, test.key, test.value), ' && ') INTO v_filter.metadata
    FROM jsonb_each(p_args -> 'where') field, jsonb_each(CASE jsonb_typeof(field.value)
        WHEN 'object' THEN field.value
        WHEN 'array' THEN jsonb_build_object('in', field.value)
        ELSE jsonb_build_object('eq', field.value)
    END) test;
    v_filter.tags := nullif(texts(p_args -> 'tags'), '{}');
    v_filter.since := p_args ->> 'since';
    v_filter.until := p_args ->> 'until';
    RETURN v_filter;
END
$$;
