-- A sealed entry's index. Asked for the least index directly, the planner would read the whole log in order.
CREATE OR REPLACE FUNCTION place_of(p_tenant text, p_entry uuid) RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT min(index) FROM (SELECT tenant, index FROM leaf WHERE entry = p_entry OFFSET 0) found WHERE tenant = p_tenant
$$;
