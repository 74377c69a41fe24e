-- The gate's relay. A cancel here rolls the worker back, so the request goes once more, to be refused on record.
CREATE OR REPLACE FUNCTION relay_request(p_tenant text, p_query text, p_notes jsonb) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    RETURN relay(p_tenant, p_query, true, p_notes);
EXCEPTION WHEN query_canceled THEN
    RETURN relay(p_tenant, p_query, true, p_notes || '{"cancelled": true}');
END
$$;
