-- Whatever is not declared public goes in the attachment, so that a misspelt field puts no text on the ledger.
CREATE OR REPLACE FUNCTION pack_fields(
    p_operation text, p_arguments jsonb, p_vector real[], OUT body jsonb, OUT attachments bytea[], OUT vectors real[]
)
LANGUAGE plpgsql AS $$
DECLARE
    v_fields constant jsonb := (SELECT fields FROM operation WHERE name = p_operation);
    v_salt constant bytea := gen_random_bytes(16);
    v_private jsonb;
BEGIN
    SELECT
        coalesce(jsonb_object_agg(key, value) FILTER (WHERE NOT v_fields -> key ? 'private' AND value <> 'null'), '{}'),
        jsonb_object_agg(key, value) FILTER (WHERE (v_fields -> key ? 'private') IS NOT FALSE)
    INTO body, v_private FROM jsonb_each(p_arguments);
    attachments := '{}';
    vectors := '{}';
    IF v_private IS NOT NULL OR p_vector IS NOT NULL THEN
        attachments := ARRAY[v_salt || utf8(coalesce(v_private, '{}')::text)];
        body := body || jsonb_build_object('private', hex(digest_of('attachment', attachments[1])));
    END IF;
    IF p_vector IS NOT NULL THEN
        vectors := unit_vector(p_vector)::real[];
        body := body || jsonb_build_object('vector', hex(vectors_digest(v_salt, ARRAY[unit_vector(p_vector)])));
    END IF;
END
$$;
