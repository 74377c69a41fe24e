-- What the writer signed and what the notary decided, as one object, if the grant and the claims allow the decision.
CREATE OR REPLACE FUNCTION saved_fact(p_writer identity, p_item jsonb, p_decided jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_space constant text := coalesce(p_item ->> 'space', 'default');
BEGIN
    IF NOT space_granted(p_writer.spaces, v_space) OR (starts_with(v_space, '_') AND p_writer.name <> 'master') THEN
        PERFORM fail('bad_memory', p_writer.name || ' was not granted that space');
    ELSIF ((p_decided ->> 'origin')::origin <= least(p_writer.origin, (p_item ->> 'origin')::origin)
        AND (p_decided ->> 'classification')::classification
            >= coalesce((p_item ->> 'classification')::classification, 'public')) IS NOT TRUE THEN
        PERFORM fail('bad_memory', 'its origin is above, or its class below, what the grant and the writer said');
    END IF;
    -- The notary has no say in what the writer signed.
    RETURN p_item || (p_decided - '{content,vector,passages,supersedes,derived_from}'::text[])
        || jsonb_build_object('space', v_space);
END
$$;
