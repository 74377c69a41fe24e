-- The policy and the distrusted names, after each change of either. model_since is where the model last changed.
CREATE OR REPLACE FUNCTION policy_history(p_tenant text)
RETURNS TABLE (place bigint, entry uuid, policy jsonb, distrusted jsonb, model_since bigint)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_mandate record;
BEGIN
    policy := '{}';
    FOR v_mandate IN
        SELECT * FROM mandates(p_tenant) m WHERE m.operation IN ('set_policy', 'distrust') ORDER BY m.place
    LOOP
        place := v_mandate.place;
        IF v_mandate.operation = 'set_policy' THEN
            IF v_mandate.body #> '{settings,model,id}' <> coalesce(policy #> '{model,id}', 'null') THEN
                model_since := place;
            END IF;
            entry := v_mandate.id;
            policy := policy || (v_mandate.body -> 'settings');
        ELSIF v_mandate.body ->> 'identity' IS NOT NULL THEN
            distrusted := coalesce(distrusted, '{}') || jsonb_build_object(v_mandate.body ->> 'identity',
                least(coalesce(v_mandate.body -> 'since', '0'), distrusted -> (v_mandate.body ->> 'identity')));
        END IF;
        RETURN NEXT;
    END LOOP;
END
$$;
