-- The signs of orders to a future reader that a text shows, each once, and their sum. Null if there are none.
CREATE OR REPLACE FUNCTION orders_in(p_text text, OUT signs text[], OUT points integer)
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_plain constant text := plain_text(p_text);
    v_lower constant text COLLATE "C" := lower(v_plain COLLATE pg_c_utf8);
BEGIN
    IF EXISTS (SELECT FROM order_signs() s WHERE v_lower LIKE ANY (s.hints)) THEN
        SELECT array_agg(shown.sign ORDER BY shown.sign), sum(shown.points) INTO signs, points FROM (
            SELECT s.sign, max(s.points) AS points FROM unnest(sentences_said(v_plain)) sentence, order_signs() s
            WHERE CASE WHEN sentence COLLATE "C" LIKE ANY (s.hints) THEN sentence COLLATE pg_c_utf8 ~ s.pattern END
            GROUP BY s.sign) shown;
    END IF;
END
$$;
