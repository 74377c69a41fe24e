-- The terms under which memories of these days, or told just after, are filed; null if the days are too many to help.
CREATE OR REPLACE FUNCTION day_terms(p_days datemultirange) RETURNS integer[]
LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN (
        SELECT array_agg(DISTINCT term_id(to_char(
            lower(span) + step, CASE WHEN upper(span) - lower(span) <= 10 THEN '#YYYY-MM-DD' ELSE '#YYYY-MM' END)))
        FROM unnest(p_days) span,
            generate_series(0, upper(span) - lower(span)
                + CASE WHEN upper(span) - lower(span) <= 10 THEN 6 ELSE -1 END) step
        WHERE upper(span) - lower(span) <= 370);
END
$$;
