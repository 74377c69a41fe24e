-- One test of one metadata field, as a JSON path. Names and values enter it only as JSON literals. A dotted name also
-- reaches into nested objects, and a stored list passes if any of its items does.
CREATE OR REPLACE FUNCTION metadata_condition(p_field text, p_test text, p_value jsonb) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    v_test constant text := ltrim(p_test, '$');
    v_sign constant text := '{"eq": "==", "ne": "==", "in": "==", "nin": "==", "gt": ">", "gte": ">=", "lt": "<",
        "lte": "<=", "exists": ""}'::jsonb ->> v_test;
    v_values constant jsonb := CASE WHEN v_test IN ('in', 'nin') THEN p_value ELSE jsonb_build_array(p_value) END;
    v_check text := '';
BEGIN
    IF v_sign IS NULL THEN
        PERFORM refuse('invalid_filter', format('%s has the unknown test %s', p_field, p_test));
    ELSIF jsonb_typeof(v_values) <> 'array' OR jsonb_array_length(v_values) > 1000 THEN
        PERFORM refuse('invalid_filter', format('%s: %s takes a list of up to 1,000 values', p_field, p_test));
    ELSIF v_values @? 'strict $[*] ? (@.type() == "object" || @.type() == "array")' THEN
        PERFORM refuse('invalid_filter', format('%s: compare with text, a number, true, false or null', p_field));
    ELSIF v_test = 'exists' AND jsonb_typeof(p_value) <> 'boolean' THEN
        PERFORM refuse('invalid_filter', format('%s: exists takes true or false', p_field));
    END IF;
    IF v_test <> 'exists' THEN
        SELECT format(' ? (%s)', coalesce(string_agg(format('@ %s %s', v_sign, item), ' || '), '1 == 0'))
        INTO v_check FROM jsonb_array_elements(v_values) item;
    END IF;
    RETURN (
        SELECT format('%s(%s)',
            CASE WHEN v_test IN ('ne', 'nin') OR (v_test, p_value) = ('exists', 'false') THEN '!' END,
            string_agg(DISTINCT format('exists($.%s%s)', path, v_check), ' || '))
        FROM unnest(ARRAY[to_json(p_field)::text, replace(to_json(p_field)::text, '.', '"."')]) path);
END
$$;
