-- The master's entries that break a rule, whoever signed them.
CREATE OR REPLACE FUNCTION mandate_faults(p_tenant text) RETURNS SETOF fault
LANGUAGE sql STABLE AS $$
    SELECT (problem).* FROM identity_history(p_tenant) WHERE (problem).reason IS NOT NULL
    UNION ALL
    SELECT place, 'bad_certificate', id, null, 'a tenant is announced once, in the ledger of _brain'
    FROM (
        SELECT *, row_number() OVER (PARTITION BY body -> 'name' ORDER BY place) AS n
        FROM mandates(p_tenant) WHERE operation = 'create_tenant') announcement
    WHERE n > 1 OR p_tenant <> '_brain'
    UNION ALL
    SELECT place, 'bad_discontinuity', id, null, 'its generation is not new, or the log does not begin with its tree'
    FROM (
        SELECT *, lag(body -> 'generation', 1, '1') OVER (ORDER BY place) AS before
        FROM mandates(p_tenant) WHERE operation = 'discontinuity') discontinuity
    WHERE (CASE WHEN body -> 'generation' > before AND body -> 'size' BETWEEN '0' AND to_jsonb(place)
        THEN hex(leaves_root(p_tenant, (body -> 'size')::bigint)) = body ->> 'root' END) IS NOT TRUE
$$;
