-- For a single save that gives entities: the known ones that its text names besides. A batch has nobody to heed them.
CREATE OR REPLACE FUNCTION suggest_at_save(p_req request, p_draft draft) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF p_req.args -> 'items' <> '1' OR NOT may(p_req.caller, 'recall') THEN
        RETURN '{}';
    END IF;
    RETURN jsonb_build_object('suggested_entities', known_entities_in(
        scope_for(p_req, ARRAY[p_draft.space]), concat_ws(E'\n', p_draft.details ->> 'summary', p_draft.text),
        ARRAY(SELECT entity FROM unnest(given_entities(p_draft.details -> 'entities')))));
END
$$;
