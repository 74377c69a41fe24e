CREATE OR REPLACE FUNCTION is_node_property(p_expression jsonb, p_variables jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(
        p_expression ? 'property'
            AND p_variables -> (p_expression ->> 'variable') ->> 'kind' IN ('event', 'entity', 'tag'),
        false)
$$;
