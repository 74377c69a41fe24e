-- Refuses fields that would put a live secret or a canary on a public page. Each is also read without Markdown's
-- marks, which could split one in the source and leave it whole on the page.
CREATE OR REPLACE FUNCTION check_publishable(p_tenant text, p_fields jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_field text;
    v_text text;
BEGIN
    FOR v_field, v_text IN
        SELECT key, coalesce(array_to_string(texts(value), E'\n'), value #>> '{}', '') FROM jsonb_each(p_fields)
    LOOP
        v_text := v_text || E'\n' || translate(v_text, '*`\', '');
        IF live_secret_in(v_text) IS NOT NULL THEN
            PERFORM refuse('live_secret', 'in ' || v_field, jsonb_build_object('field', v_field));
        ELSIF cardinality(canaries_in(p_tenant, v_text)) > 0 THEN
            PERFORM refuse('canary_found', 'in ' || v_field, jsonb_build_object('field', v_field));
        END IF;
    END LOOP;
END
$$;
