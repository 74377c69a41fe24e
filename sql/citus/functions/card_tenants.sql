-- No index spans the workers, so every tenant is asked.
CREATE OR REPLACE FUNCTION card_tenants(p_key text) RETURNS SETOF text
LANGUAGE sql AS $$
    SELECT * FROM amber.tenants()
$$;
