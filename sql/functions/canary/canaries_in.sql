-- The ids of this tenant's canaries in a text. Only letters and digits count, so case, spacing and punctuation do not.
CREATE OR REPLACE FUNCTION canaries_in(p_tenant text, p_text text) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM canary_event WHERE tenant = p_tenant AND boundary = 'ISSUED') THEN
        RETURN '{}';
    END IF;
    RETURN ARRAY(
        SELECT DISTINCT lower(left(piece, 16)) FROM string_to_table(
            regexp_replace(upper(plain_text(p_text) COLLATE "C"), '[^A-Z0-9]+', '', 'g'), 'AMBERCANARY'
        ) WITH ORDINALITY p (piece, n)
        WHERE n > 1 AND substr(piece, 17, 16) = right(
            canary_marker(tenant_secret(p_tenant), lower(left(piece, 16))), 16)
        ORDER BY 1);
END
$$;
