-- Names, acronyms, identifiers and 《titles》 in a text, in order, with repeats. The subject is the one it opens with.
CREATE OR REPLACE FUNCTION names_in(p_text text) RETURNS TABLE (entity text, name text, subject boolean)
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE ROWS 5 AS $$
DECLARE
    -- Not [:alnum:], so that a Latin name ends where unspaced script resumes.
    v_letter CONSTANT text := '[[:upper:][:lower:]0-9_]';
    v_word CONSTANT text := format('(?:[A-HJ-Z]\. ?|[OD]'')*[[:upper:]]%1$s+(?:-[[:upper:]0-9]%1$s*)*', v_letter);
    v_pattern CONSTANT text := format(
        '(?:[.!?:\n][ "(*-]*)?%1$s(?: (?:(?:of|of the|de|del|da|di|van|von|der|la|bin) )?%1$s)*(?:''[a-z]+)?'
        '|[a-z][a-z0-9]*[A-Z_]%2$s+|《[^《》\n]+》', v_word, v_letter
    );
    v_match text[];
    v_run text;
BEGIN
    FOR v_match IN SELECT regexp_matches('.' || replace(p_text, '’', '''') COLLATE pg_c_utf8, v_pattern, 'g') LOOP
        v_run := ltrim(v_match[1], E'.!?:\n "(*-');
        name := name_in_run(btrim(v_run, '《》'), v_run <> v_match[1]);
        CONTINUE WHEN name IS NULL;
        entity := entity_key(name);
        subject := subject IS NULL AND starts_with(p_text, name);
        RETURN NEXT;
    END LOOP;
END
$$;
