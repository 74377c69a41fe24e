CREATE OR REPLACE FUNCTION after_grant(p_identity identity, p_entry uuid, p_grant jsonb) RETURNS identity
LANGUAGE plpgsql STABLE AS $$
BEGIN
    p_identity.grant_entry := p_entry;
    p_identity.operations := texts(p_grant -> 'operations');
    p_identity.spaces := texts(p_grant -> 'spaces');
    p_identity.clearance := p_grant ->> 'clearance';
    p_identity.class := coalesce((p_grant ->> 'classification')::classification, class_cleared(p_identity.clearance));
    p_identity.origin := p_grant ->> 'origin';
    IF p_identity.name IN ('master', 'notary', 'housekeeper') OR p_identity.class > class_cleared(p_identity.clearance)
        OR p_identity.operations && '{master,notary,housekeeper}' THEN
        PERFORM fail('bad_certificate', p_identity.name || ' cannot have such a grant');
    END IF;
    RETURN p_identity;
END
$$;
