-- A receipt's score as it was before the snapshot that the receipt names. All are in ten-thousandths.
CREATE OR REPLACE FUNCTION uncalibrated(p_tenant text, p_snapshot uuid, p_score integer) RETURNS integer
LANGUAGE sql STABLE AS $$
    SELECT coalesce((
        SELECT (p_score - (body::jsonb -> 'intercept')::numeric) * 10000 / (body::jsonb -> 'slope')::numeric
        FROM entry WHERE tenant = p_tenant AND id = p_snapshot), p_score)::integer
$$;
