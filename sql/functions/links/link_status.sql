CREATE OR REPLACE FUNCTION link_status(p_link link) RETURNS text
LANGUAGE sql AS $$
    SELECT CASE
        WHEN p_link.revoked THEN 'revoked'
        WHEN (p_link.terms ->> 'expires')::timestamptz <= clock_timestamp() THEN 'expired'
        WHEN p_link.suspended OR p_link.partner_suspended THEN 'suspended'
        WHEN least(p_link.consented, p_link.partner_consented) = 0 THEN 'proposed'
        WHEN least(p_link.consented, p_link.partner_consented) < p_link.version THEN 'amended'
        ELSE 'active' END
$$;
