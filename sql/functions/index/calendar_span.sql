-- The days of a phrase with a month or a year in it, such as {7th,may,2023} or {summer,2022}; otherwise NULL. Without
-- a year it means the nearest such date, the past being likelier than the future.
CREATE OR REPLACE FUNCTION calendar_span(p_phrase text[], p_today date) RETURNS daterange
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_word text;
    v_year integer;
    v_month integer;
    v_day integer;
    v_months integer := 1;
    v_first date;
BEGIN
    FOREACH v_word IN ARRAY p_phrase LOOP
        IF v_word >= ':' COLLATE "C" THEN
            v_month := coalesce(
                array_position('{jan,feb,mar,apr,may,jun,jul,aug,sep,oct,nov,dec}', left(v_word, 3)), v_month
            );
        ELSIF length(rtrim(v_word, 'stndrh')) = 4 THEN
            v_year := v_word;
        ELSIF v_year IS NOT NULL AND v_month IS NULL THEN
            v_month := v_word;
        ELSE
            v_day := rtrim(v_word, 'stndrh');
        END IF;
    END LOOP;
    IF v_month IS NULL AND v_year IS NOT NULL THEN
        v_month := season_start(p_phrase);
        v_months := CASE WHEN v_month IS NULL THEN 12 ELSE 3 END;
        v_month := coalesce(v_month, 1);
    END IF;
    IF v_month IS NULL OR v_month NOT BETWEEN 1 AND 12 THEN
        RETURN NULL;
    END IF;
    v_first := make_date(coalesce(v_year, extract(YEAR FROM p_today + 90)::integer), v_month, 1);
    IF v_year IS NULL AND v_first > p_today + 90 THEN
        v_first := v_first - interval '1 year';
    END IF;
    RETURN CASE
        WHEN v_day IS NULL THEN daterange(v_first, (v_first + make_interval(months => v_months))::date)
        ELSE daterange(v_first + v_day - 1, v_first + v_day)
    END;
END
$$;
