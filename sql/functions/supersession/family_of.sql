-- Every memory that corrections join to this one, whatever became of them, that the reader can see; oldest first.
CREATE OR REPLACE FUNCTION family_of(p_scope scope, p_id uuid) RETURNS uuid[]
LANGUAGE sql STABLE AS $$
    WITH RECURSIVE family (id) AS (
        SELECT p_id
        UNION
        SELECT kin.id FROM family, LATERAL (
            SELECT old FROM supersession WHERE tenant = p_scope.tenant AND new = family.id
            UNION ALL
            SELECT new FROM supersession WHERE tenant = p_scope.tenant AND old = family.id
        ) kin (id)
    )
    SELECT array_agg(family.id ORDER BY kin.ord)
    FROM family, LATERAL (
        SELECT s.ord, in_scope(p_scope, s) AS visible FROM standing s
        WHERE s.tenant = p_scope.tenant AND s.id = family.id OFFSET 0) kin
    WHERE kin.visible
$$;
