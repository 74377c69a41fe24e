CREATE OR REPLACE FUNCTION vote_event(p_base event, p_body jsonb, p_effect jsonb) RETURNS event
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_tenant constant text := (p_base.sender).tenant;
    v_receipt constant uuid := p_body ->> 'receipt';
BEGIN
    IF NOT EXISTS (
        SELECT FROM entry e
        WHERE e.tenant = v_tenant AND e.id = v_receipt AND e.identity = p_base.signer
            AND json_or_null(e.verdict) #> '{effect,hits}' @> jsonb_build_array(jsonb_build_array(p_body -> 'memory'))
    ) OR place_of(v_tenant, v_receipt) >= p_base.place THEN
        PERFORM fail('bad_vote', 'it does not cite an earlier receipt of the voter''s that holds the memory');
    ELSIF (p_body -> 'value' IN ('1', '-1')
        AND p_effect -> 'external' = to_jsonb((p_base.sender).origin = 'external')) IS NOT TRUE THEN
        PERFORM fail('bad_vote', 'it is no vote, or the verdict misstates the voter''s origin');
    END IF;
    RETURN event_on(p_base, p_body ->> 'memory', 0, 'voted', p_effect || p_body);
END
$$;
