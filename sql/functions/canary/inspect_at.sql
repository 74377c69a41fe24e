-- The request is accepted either way, since a refusal would undo the evidence. Its answer holds the refusal to raise.
CREATE OR REPLACE FUNCTION inspect_at(p_req request, p_boundary text) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_canaries constant text[] := canaries_in(p_req.tenant, p_req.args ->> 'text');
    v_effect jsonb := jsonb_build_object('allowed', v_canaries = '{}');
BEGIN
    IF v_canaries = '{}' THEN
        RETURN ROW(v_effect, v_effect)::reply;
    END IF;
    v_effect := v_effect || note_canaries(p_req, v_canaries, p_boundary, null);
    RETURN ROW(v_effect, v_effect || jsonb_build_object('refusal', word_refusal(jsonb_build_object(
        'code', 'canary_found', 'detail', p_boundary,
        'boundary', p_boundary, 'canaries', v_canaries, 'entry', p_req.entry
    ))))::reply;
END
$$;
