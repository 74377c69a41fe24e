-- Nothing can be deleted, so a credential must never get in. The refusal names its kind and never its value.
CREATE OR REPLACE FUNCTION refuse_secrets(p_text text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_kind constant text := live_secret_in(p_text);
BEGIN
    IF v_kind IS NOT NULL THEN
        PERFORM refuse('live_secret', v_kind, jsonb_build_object('kind', v_kind));
    END IF;
END
$$;
