-- An author's limits and its use of each. A deleted card is no longer held, but still counts towards the rates.
CREATE OR REPLACE FUNCTION card_quotas(p_req request) RETURNS TABLE (quota text, most integer, used bigint)
LANGUAGE sql STABLE AS $$
    SELECT q.* FROM (
        SELECT count(*) FILTER (WHERE NOT deleted) AS held,
            count(*) FILTER (WHERE created_at > p_req.at - interval '1 hour') AS hour,
            count(*) FILTER (WHERE created_at > p_req.at - interval '24 hours') AS day
        FROM card WHERE tenant = p_req.tenant AND author = (p_req.caller).name
    ) n, LATERAL (VALUES ('held', 50, n.held), ('per_day', 30, n.day), ('per_hour', 10, n.hour)) q
$$;
