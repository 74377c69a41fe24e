-- A memory answers for the days asked about if it happened on one or names one, and less so the longer after them it
-- was told. A question about when prefers memories that name a day.
CREATE OR REPLACE FUNCTION time_channel(
    p_asked datemultirange, p_asks_when boolean, p_at timestamptz, p_named datemultirange
) RETURNS float8 LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT 1.6::float8 * (p_asks_when AND p_named IS NOT NULL)::integer + 3.1 * CASE
        WHEN p_asked IS NULL THEN 0
        WHEN p_asked @> p_at::date THEN 1
        WHEN p_named && p_asked AND upper(p_named) - lower(p_named) < 100 THEN 1
        WHEN p_named && p_asked THEN 0.4
        WHEN p_at::date - upper(p_asked) BETWEEN 0 AND 30 THEN 0.7 * exp((upper(p_asked) - p_at::date) / 7::float8)
        ELSE 0
    END
$$;
