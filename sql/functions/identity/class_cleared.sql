-- The highest class that a clearance reaches.
CREATE OR REPLACE FUNCTION class_cleared(p_clearance integer) RETURNS classification
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN p_clearance >= 10 THEN 'restricted'::classification WHEN p_clearance >= 7 THEN 'confidential'
        WHEN p_clearance >= 4 THEN 'internal' ELSE 'public' END
$$;
