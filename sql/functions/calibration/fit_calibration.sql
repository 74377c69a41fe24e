-- Least squares from a hit's score to whether it helped. No signer outweighs 200 votes, external and distrusted ones do
-- not count, and twenty imagined votes on the diagonal steady the first fits.
-- The slope stays positive, so the order of hits is kept.
CREATE OR REPLACE FUNCTION fit_calibration(p_tenant text) RETURNS TABLE (slope integer, intercept integer)
LANGUAGE sql STABLE AS $$
    WITH point AS (
        SELECT score / 10000.0 AS x, (value + 1) / 2 AS y, least(1, 200.0 / count(*) OVER (PARTITION BY signer)) AS w
        FROM vote, distrusted_signers(p_tenant) distrusted
        WHERE tenant = p_tenant AND score IS NOT NULL AND NOT external
            AND (to_jsonb(micros(at)) >= distrusted -> signer) IS NOT TRUE
        UNION ALL
        VALUES (0, 0, 10), (1, 1, 10)
    ), mean AS (
        SELECT sum(w * x) / sum(w) AS x, sum(w * y) / sum(w) AS y,
            sum(w * x * x) / sum(w) AS xx, sum(w * x * y) / sum(w) AS xy
        FROM point
    )
    SELECT (10000 * fit.slope)::integer, (10000 * least(1, greatest(-4, y - fit.slope * x)))::integer
    FROM mean, LATERAL (SELECT least(4, greatest(0.1, (xy - x * y) / (xx - x * x))) AS slope) fit
$$;
