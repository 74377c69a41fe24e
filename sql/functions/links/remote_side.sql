-- The partner's side of a walk. A link raises nobody's class, and vectors of two models are never compared.
CREATE OR REPLACE FUNCTION remote_side(p_req request, p_link link) RETURNS side
LANGUAGE plpgsql AS $$
DECLARE
    v_scope scope;
BEGIN
    v_scope := lent_scope(p_link.partner, p_link.id, p_link.version, (p_req.caller).class);
    IF v_scope.model IS DISTINCT FROM p_req.policy #>> '{model,id}' THEN
        v_scope.model := NULL;
    END IF;
    RETURN (
        SELECT ROW('remote', v_scope, coalesce(jsonb_object_agg(theirs, ours), '{}'),
            coalesce(jsonb_object_agg(ours, theirs), '{}'))::side
        FROM jsonb_each_text(p_link.terms -> 'aliases'), entity_key(key) ours, entity_key(value) theirs);
EXCEPTION WHEN connection_exception THEN
    PERFORM refuse('remote_failure');
END
$$;
