-- Checks these events and puts them in the receipt; a partner's go through its own gate, and into its ledger.
CREATE OR REPLACE FUNCTION disclose_walk(p_req request, p_walk walk, p_ids uuid[]) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_home constant reply := disclose(p_req, p_walk.sides[1].scope, p_ids);
    v_remote reply;
BEGIN
    IF p_walk.link IS NULL THEN
        RETURN v_home;
    END IF;
    v_remote := disclose_remote(p_req, p_walk, ARRAY(SELECT memory FROM events_in(p_walk.sides[2].scope, p_ids)));
    v_remote := mark_as_outside(p_req, v_remote, ARRAY(
        SELECT coalesce(hit ->> 'summary', left(hit ->> 'text', 200))
        FROM jsonb_array_elements(v_remote.answer -> 'hits') hit));
    RETURN ROW(v_remote.effect || v_home.effect, v_remote.answer || v_home.answer || jsonb_build_object(
        'hits', (v_home.answer -> 'hits') || (v_remote.answer -> 'hits'),
        'damaged', (v_home.answer -> 'damaged') || (v_remote.answer -> 'damaged')))::reply;
END
$$;
