-- The name in a run of capitalised words, or NULL: "Thanks Mel" and "Mel's" name Mel; "Don't" and "Friday" nobody.
CREATE OR REPLACE FUNCTION name_in_run(p_run text, p_opens_sentence boolean) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_name text := split_part(p_run, '''', 1);
    v_first text;
BEGIN
    IF p_run LIKE '%''t' THEN
        RETURN NULL;
    ELSIF p_run LIKE '%''%' AND p_run ~ '''[A-Z]' THEN
        v_name := regexp_replace(p_run, '''[a-z]+$', '');
    END IF;
    IF v_name LIKE '% %' AND v_name ~ '_|-[0-9]' THEN
        v_name := substring(v_name FROM '\S*(?:_|-[0-9])\S*');  -- a code stands alone: "Ticket ZX-4471"
    END IF;
    v_first := split_part(v_name, ' ', 1);
    IF p_opens_sentence AND is_ordinary_word(v_first) THEN
        IF v_first = v_name THEN
            RETURN NULL;
        ELSIF v_first NOT IN ('Big', 'First', 'Great', 'High', 'Little', 'Long', 'New', 'Old', 'Real', 'The') THEN
            v_name := regexp_replace(v_name, '^\S+ (?:[a-z]+ )*', '');
        END IF;
    END IF;
    -- Dates and serial numbers connect nothing.
    RETURN CASE WHEN length(v_name) <= 100 AND v_name <> ALL ('{
        Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday,January,February,March,April,May,June,July,August,
        September,October,November,December,AM,PM,OK,An,And,But,Here,How,If,In,It,Just,Mr,Mrs,Ms,Dr,My,No,So,St,
        That,The,There,They,This,We,What,When,Why,You
    }'::text[]) AND (length(v_name) < 12 OR v_name !~ '^[[:xdigit:]-]+$') THEN v_name END;
END
$$;
