-- For each memory, the one that it effectively supersedes, if the reader can see that one.
CREATE OR REPLACE FUNCTION lineage_extras(p_scope scope, p_ids uuid[]) RETURNS jsonb[]
LANGUAGE sql STABLE AS $$
    SELECT array_agg(jsonb_build_object('supersedes', (
        SELECT e.old FROM supersession e JOIN standing s ON s.tenant = e.tenant AND s.id = e.old
        WHERE e.tenant = p_scope.tenant AND e.new = m.id AND e.state = 'effective' AND in_scope(p_scope, s)
    )) ORDER BY m.n)
    FROM unnest(p_ids) WITH ORDINALITY m (id, n)
$$;
