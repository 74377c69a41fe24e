CREATE OR REPLACE FUNCTION read_envelope(p_envelope text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_envelope jsonb;
BEGIN
    -- No field needs an escape, and without escapes every JSON parser reads the same values.
    IF octet_length(p_envelope) <= 1024 AND strpos(p_envelope, '\') = 0 AND p_envelope !~ '[0-9][eE][-+0-9]+\s*[,}]'
        AND p_envelope IS JSON OBJECT WITH UNIQUE KEYS AND pg_input_is_valid(p_envelope, 'jsonb') THEN
        v_envelope := p_envelope::jsonb;
    END IF;
    IF (v_envelope - '{brain,tenant,identity,epoch,method,path,body,nonce,time}'::text[] = '{}'
        AND v_envelope @@ 'strict $.brain.type() == "string" && $.tenant.type() == "string"
            && $.identity.type() == "string" && $.method.type() == "string" && $.path.type() == "string"
            && $.body.type() == "string" && $.nonce.type() == "string"'
        AND length(v_envelope ->> 'nonce') BETWEEN 16 AND 64
        AND (v_envelope -> 'epoch')::text ~ '^\d{1,9}$' AND (v_envelope -> 'time')::text ~ '^\d{1,12}$'
    ) IS NOT TRUE THEN
        PERFORM turn_away('bad_envelope');
    END IF;
    RETURN v_envelope;
END
$$;
