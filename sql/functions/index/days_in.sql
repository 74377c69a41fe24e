-- The days that a text names, as dates or relative to the day on which it was written; NULL if it names none.
-- A bare number is a year only after a word such as "in", so a port or a price is not one.
CREATE OR REPLACE FUNCTION days_in(p_words text[], p_today date) RETURNS datemultirange
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_month constant text := '(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|may|june'
        '|july|august|september|october|november|december)';
    v_day constant text := '[0-3]?\d(?:st|nd|rd|th)?';
    v_year constant text := '(?:19|20)\d\d';
    v_weekday constant text := '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
    v_season constant text := 'spring|summer|autumn|fall|winter';
    v_count constant text := '(?:\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|few|couple(?: of)?)';
    v_unit constant text := '(?:day|week|weekend|month|year)s?';
    v_lead constant text := '(?:since|after|before|until|between|from|to|through|and|in|during)';
    v_pattern constant text := format(
        '\m(?:%8$s )?(?:%2$s (?:of )?%1$s(?: %3$s)?|%1$s %2$s(?: %3$s)?|(?:%1$s|%5$s) (?:of )?%3$s'
        '|%3$s [01]\d [0-3]\d|yesterday|today|tonight|tomorrow|%6$s %7$s ago|(?:last|past|next) %6$s %7$s'
        '|(?:last|past|this|next) (?:%7$s|%4$s|%5$s|night|morning)|on %4$s|of %1$s)\M|\m%8$s (?:%1$s|%3$s|%4$s)\M',
        v_month, v_day, v_year, v_weekday, v_season, v_count, v_unit, v_lead
    );
    v_phrase text[];
    v_lead_word text;
    v_opened date;
    v_span daterange;
    v_days datemultirange := '{}';
BEGIN
    FOR v_phrase IN SELECT regexp_matches(array_to_string(p_words, ' ') COLLATE "C", v_pattern, 'g') LIMIT 32 LOOP
        v_phrase := array_remove(string_to_array(v_phrase[1], ' '), 'of');
        v_lead_word := v_phrase[1];
        v_span := coalesce(calendar_span(v_phrase, p_today), relative_span(v_phrase, p_today));
        CONTINUE WHEN v_span IS NULL OR (
            v_lead_word IN ('and', 'to', 'through') AND v_opened IS NULL AND upper(v_span) - lower(v_span) >= 28
            AND cardinality(v_phrase) = 2  -- "and may", "raised to 2000"
        );
        v_days := v_days + multirange(CASE
            WHEN v_lead_word IN ('and', 'to', 'through', 'until') AND v_opened < upper(v_span)
                THEN daterange(v_opened, upper(v_span))
            WHEN v_lead_word IN ('since', 'after') THEN daterange(lower(v_span), NULL)
            WHEN v_lead_word IN ('before', 'until') THEN daterange(NULL, lower(v_span), '(]')
            ELSE v_span
        END);
        v_opened := CASE WHEN v_lead_word IN ('between', 'from') THEN lower(v_span) END;
    END LOOP;
    RETURN nullif(v_days, '{}');
END
$$;
