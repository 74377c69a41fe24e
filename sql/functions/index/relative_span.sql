-- The days of a phrase such as {last,friday}, {two,weeks,ago} or {past,3,months}, counted from the given day.
CREATE OR REPLACE FUNCTION relative_span(p_phrase text[], p_today date) RETURNS daterange
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_words constant text[] := array_remove(p_phrase, 'ago');
    v_unit constant text := rtrim(v_words[cardinality(v_words)], 's');
    v_amount constant text := v_words[cardinality(v_words) - 1];
    v_count constant integer := CASE
        WHEN v_amount < ':' COLLATE "C" THEN v_amount::integer
        ELSE ('{"a": 1, "an": 1, "one": 1, "two": 2, "couple": 2, "three": 3, "few": 3, "four": 4, "five": 5, "six": 6,
            "seven": 7, "eight": 8, "nine": 9, "ten": 10}'::jsonb -> v_amount)::integer
    END;
    v_step constant integer := CASE WHEN 'next' = any(p_phrase) THEN 1 WHEN 'this' = any(p_phrase) THEN 0 ELSE -1 END;
    v_weekday constant integer := array_position(
        '{monday,tuesday,wednesday,thursday,friday,saturday,sunday}', replace(v_unit, 'weekend', 'saturday')
    );
    v_length interval := '1 day';
    v_first date;
BEGIN
    IF v_unit IN ('yesterday', 'today', 'tonight', 'tomorrow') THEN
        v_first := p_today + CASE v_unit WHEN 'yesterday' THEN -1 WHEN 'tomorrow' THEN 1 ELSE 0 END;
    ELSIF v_unit IN ('night', 'morning') THEN
        v_first := p_today + v_step;
    ELSIF v_weekday IS NOT NULL THEN
        v_first := p_today + v_weekday - extract(ISODOW FROM p_today)::integer;
        v_first := v_first + 7 * v_step * (coalesce(v_count, 1) - (sign(v_first - p_today) = v_step)::integer);
        v_length := CASE v_unit WHEN 'weekend' THEN interval '2 days' ELSE v_length END;
    ELSIF season_start(p_phrase) IS NOT NULL THEN
        v_length := '3 months';
        v_first := make_date(extract(YEAR FROM p_today)::integer, season_start(p_phrase), 1);
        IF (v_step < 0 AND v_first + v_length > p_today) OR (v_step > 0 AND v_first <= p_today) THEN
            v_first := v_first + v_step * interval '1 year';
        END IF;
    ELSIF v_unit IN ('day', 'week', 'month', 'year') THEN
        v_length := '1 ' || v_unit;
        v_first := p_today + v_step * coalesce(v_count, 1) * v_length;
        IF 'ago' = any(p_phrase) THEN
            v_first := v_first - (v_length - interval '1 day') / 2;
        ELSIF v_count IS NOT NULL OR 'past' = any(p_phrase) THEN
            RETURN daterange(least(v_first, p_today), greatest(v_first, p_today), '[]');
        ELSE
            v_first := date_trunc(v_unit, v_first::timestamp);
        END IF;
    END IF;
    RETURN CASE WHEN v_first IS NOT NULL THEN daterange(v_first, (v_first + v_length)::date) END;
END
$$;
