-- A refusal as every interface gives it: code, sqlstate, message, hint and any extra fields.
CREATE OR REPLACE FUNCTION word_refusal(p_refusal jsonb) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'sqlstate', r.sqlstate, 'message', concat_ws(': ', r.message, p_refusal ->> 'detail'), 'hint', r.hint
    ) || (p_refusal - 'detail')
    FROM refusal r WHERE r.code = p_refusal ->> 'code' OR r.code = 'internal'
    ORDER BY r.code = 'internal' LIMIT 1
$$;
