-- The refusal for a caught error. An unforeseen one's words could quote stored text, so only the log has them.
CREATE OR REPLACE FUNCTION refusal_of(p_sqlstate text, p_message text, p_detail text, p_context text) RETURNS jsonb
LANGUAGE plpgsql AS $$
BEGIN
    CASE
        WHEN p_sqlstate = 'AM000' THEN RETURN p_detail::jsonb;
        WHEN p_sqlstate = '57014' THEN RETURN '{"code": "cancelled"}';
        WHEN p_sqlstate IN ('40001', '40P01', '55P03') THEN RETURN '{"code": "contention"}';
        WHEN p_sqlstate LIKE '53%' THEN RETURN '{"code": "out_of_resources"}';
        ELSE
            RAISE LOG 'amber: % (%), in %', p_message, p_sqlstate, p_context;
            RETURN jsonb_build_object('code', 'internal', 'detail', 'SQLSTATE ' || p_sqlstate);
    END CASE;
END
$$;
