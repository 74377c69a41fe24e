-- Refuses only what could do lasting harm. A short fact is never refused.
CREATE OR REPLACE FUNCTION check_quality(p_draft draft) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_written constant text := concat_ws(E'\n', all_text(p_draft.text, p_draft.details), p_draft.details -> 'metadata');
BEGIN
    IF p_draft.text !~ '[^\s\u00a0\u2000-\u200d\u2060\u3000\ufeff]' THEN
        PERFORM refuse('empty_text');
    ELSIF p_draft.fields -> 'allow_truncation_marker' IS DISTINCT FROM 'true'
        AND has_truncation_marker(concat_ws(E'\n', p_draft.text, p_draft.details ->> 'summary')) THEN
        PERFORM refuse('truncation_marker_detected');
    END IF;
    IF live_secret_in(v_written) IS NOT NULL THEN
        PERFORM refuse_secrets(v_written);
    END IF;
END
$$;
