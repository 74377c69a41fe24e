-- What multiplies a memory's score, whatever the query.
CREATE OR REPLACE FUNCTION factor_of(p_weight smallint, p_origin origin, p_label label, p_trust boolean) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT weight_factor(p_weight) * CASE WHEN p_trust THEN trust_factor(p_origin, p_label) ELSE 1 END
$$;
