-- A recall's question with its conditions. "Yesterday" counts from as_of, if that is given.
CREATE OR REPLACE FUNCTION query_of(p_req request) RETURNS query
LANGUAGE plpgsql AS $$
DECLARE
    v_query query := understand(
        p_req.args ->> 'query', p_req.vector, least((p_req.args ->> 'as_of')::timestamptz, p_req.at));
BEGIN
    IF btrim(p_req.args ->> 'query', E' \t\r\n') = '' THEN
        PERFORM refuse('invalid_argument', 'query must not be empty', '{"field": "query"}');
    END IF;
    v_query.filter := filter_of(p_req.args);
    v_query.explain := p_req.args @> '{"explain": true}';
    v_query.exhaustive := p_req.args @> '{"exhaustive": true}';
    IF p_req.args ? 'without' THEN
        v_query.omitted := coalesce(texts(p_req.args -> 'without'), '{}');
    END IF;
    IF NOT poison_rules_on(p_req) THEN
        v_query.omitted := v_query.omitted || '{trust}';
    END IF;
    RETURN v_query;
END
$$;
