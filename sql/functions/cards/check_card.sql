-- Checks a card against its format, and gives the gate's complaints the codes that card writers expect.
CREATE OR REPLACE FUNCTION check_card(p_card jsonb) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_format constant jsonb := card_format();
    v_detail text;
    v_problem jsonb;
BEGIN
    IF pg_column_size(p_card) > 256 * 1024 THEN
        PERFORM refuse('payload_too_large', 'it is over 256 KiB', '{"field": "body"}');
    END IF;
    BEGIN
        PERFORM checked_fields(
            p_card || card_face(p_card), v_format -> 'properties', texts(v_format -> 'required'), '');
    EXCEPTION WHEN SQLSTATE 'AM000' THEN
        GET STACKED DIAGNOSTICS v_detail = PG_EXCEPTION_DETAIL;
        v_problem := v_detail::jsonb;
        PERFORM refuse(
            CASE WHEN v_problem @> '{"code": "too_large", "field": "body"}'
                THEN 'payload_too_large' ELSE 'invalid_card' END,
            CASE WHEN v_problem @> '{"code": "unknown_field"}' THEN 'it has no field ' ELSE '' END
                || (v_problem ->> 'detail'),
            jsonb_build_object('field', split_part(v_problem ->> 'field', '[', 1)));
    END;
    IF (p_card ->> 'source_count')::bigint
        <> (SELECT count(DISTINCT id) FROM unnest(texts(p_card -> 'sources')) id) THEN
        PERFORM refuse('invalid_card', 'source_count must be the number of sources', '{"field": "source_count"}');
    END IF;
END
$$;
