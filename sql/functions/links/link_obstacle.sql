-- Why, by this tenant's own records, memories cannot pass in a direction; null if they can.
CREATE OR REPLACE FUNCTION link_obstacle(p_link link, p_direction text) RETURNS text
LANGUAGE sql AS $$
    SELECT CASE
        WHEN status = 'expired' THEN 'link_expired'
        WHEN status = 'amended' THEN 'contract_version_too_old'
        WHEN status IS DISTINCT FROM 'active' THEN 'link_not_active'
        WHEN p_link.terms ->> 'direction' NOT IN (p_direction, 'both') THEN 'we_are_provider'
        WHEN NOT can_offer(find_identity(p_link.tenant, p_link.signer), p_link.terms) THEN 'principal_not_active'
    END FROM link_status(p_link) status
$$;
