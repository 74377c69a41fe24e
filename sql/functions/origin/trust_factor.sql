-- Scales a positive score. Text written to be found matches a query far better than the truth does, so external text
-- has to lose by a wide margin; it still wins where nothing trusted is on the subject.
CREATE OR REPLACE FUNCTION trust_factor(p_origin origin, p_label label) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE p_origin WHEN 'operator' THEN 1 WHEN 'agent' THEN 0.95 ELSE 0.45 END::float8
        * CASE p_label WHEN 'supported' THEN 1.15 WHEN 'disputed' THEN 0.7 ELSE 1 END::float8
$$;
