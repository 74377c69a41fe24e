-- For arrays that repeat no member. Null counts as empty.
CREATE OR REPLACE FUNCTION same_members(p_one anyarray, p_other anyarray) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(cardinality(p_one), 0) = coalesce(cardinality(p_other), 0) AND (p_one @> p_other) IS NOT FALSE
$$;
