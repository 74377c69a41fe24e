CREATE OR REPLACE FUNCTION raise_refusal(p_refusal jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_worded constant jsonb := word_refusal(p_refusal);
BEGIN
    RAISE EXCEPTION USING
        ERRCODE = v_worded ->> 'sqlstate', MESSAGE = v_worded ->> 'message', HINT = v_worded ->> 'hint',
        DETAIL = v_worded - '{sqlstate,message,hint}'::text[];
END
$$;
