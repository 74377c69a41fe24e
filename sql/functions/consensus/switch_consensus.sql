CREATE OR REPLACE FUNCTION switch_consensus(p_tenant text, p_on boolean) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM unsurveyed WHERE tenant = p_tenant;
    INSERT INTO unsurveyed (tenant, memory, spread)
    SELECT tenant, id, false FROM standing WHERE tenant = p_tenant AND p_on;
    SELECT reconsider_votes(p_tenant, NULL);
$$;
