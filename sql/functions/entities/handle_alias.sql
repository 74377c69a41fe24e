-- An alias steers what others find, so an external agent cannot declare one, and nobody retracts a more trusted one.
CREATE OR REPLACE FUNCTION handle_alias(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_scope constant scope := scope_for(p_req, ARRAY[p_req.args ->> 'space']);
    v_one constant text := entity_key(p_req.args ->> 'name');
    v_other constant text := entity_key(p_req.args ->> 'same_as');
    v_origin constant origin := (p_req.caller).origin;
    v_class constant classification := p_req.args ->> 'classification';
    v_retracted jsonb;
BEGIN
    IF v_origin = 'external' THEN
        PERFORM refuse('not_granted', 'an external agent cannot declare aliases');
    ELSIF v_one IN (v_other, '') OR v_other = '' THEN
        PERFORM refuse('invalid_argument', 'name and same_as must be two different entities');
    ELSIF live_secret_in(concat_ws(' ', p_req.args ->> 'name', p_req.args ->> 'same_as')) IS NOT NULL THEN
        PERFORM refuse('live_secret');
    ELSIF p_req.args -> 'retract' = 'true' THEN
        WITH gone AS (
            DELETE FROM alias
            WHERE tenant = p_req.tenant AND space = v_scope.spaces[1] AND class <= v_scope.class AND origin <= v_origin
                AND entity IN (v_one, v_other) AND other IN (v_one, v_other)
            RETURNING entry
        )

        SELECT jsonb_agg(DISTINCT entry) INTO v_retracted FROM gone;
        IF v_retracted IS NULL THEN
            PERFORM refuse('not_found', 'an alias of those two that you may retract', '{"hint": "Check both names."}');
        END IF;
        RETURN ROW(jsonb_build_object('retracted', v_retracted), NULL)::reply;
    END IF;
    INSERT INTO alias (tenant, space, entity, other, entry, class, origin)
    VALUES (p_req.tenant, v_scope.spaces[1], v_one, v_other, p_req.entry, v_class, v_origin),
        (p_req.tenant, v_scope.spaces[1], v_other, v_one, p_req.entry, v_class, v_origin);
    RETURN ROW(jsonb_build_object('classification', v_class, 'origin', v_origin), NULL)::reply;
END
$$;
