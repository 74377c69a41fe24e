-- The generation of the first p_size entries (null: all, sealed or not). It is 1 until the master signs a discontinuity.
CREATE OR REPLACE FUNCTION log_generation(p_tenant text, p_size bigint) RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT coalesce(max((e.body::jsonb ->> 'generation')::integer), 1)
    FROM entry e LEFT JOIN leaf l ON l.tenant = p_tenant AND l.entry = e.id
    WHERE e.tenant = p_tenant AND e.identity = 'master' AND e.operation = 'discontinuity' AND e.refusal IS NULL
        AND (l.index < p_size OR p_size IS NULL)
$$;
