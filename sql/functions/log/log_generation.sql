-- The generation of the first p_size entries (null: all, sealed or not). It is 1 until a discontinuity.
CREATE OR REPLACE FUNCTION log_generation(p_tenant text, p_size bigint) RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT coalesce(max((e.body::jsonb ->> 'generation')::integer), 1)
    FROM entry e
    WHERE e.tenant = p_tenant AND e.identity = 'master' AND e.operation = 'discontinuity' AND e.refusal IS NULL
        AND (p_size IS NULL OR place_of(p_tenant, e.id) < p_size)
$$;
