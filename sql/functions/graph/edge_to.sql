CREATE OR REPLACE FUNCTION edge_to(
    p_source text, p_target text, p_count numeric DEFAULT null, p_weight numeric DEFAULT null, p_via jsonb DEFAULT null,
    p_cos numeric DEFAULT null, p_hops numeric DEFAULT null
) RETURNS SETOF edge
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_source, p_target, p_count, p_weight, p_via, p_cos, p_hops, NULL
$$;
