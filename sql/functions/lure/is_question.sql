-- By its mark or by its words, since queries are often typed without a mark.
CREATE OR REPLACE FUNCTION is_question(p_clause text) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_clause constant text COLLATE "C" := lower(p_clause COLLATE "C");
    v_openers constant text[] :=
        '{who,whom,whose,what,when,where,which,why,how,who''s,what''s,where''s,is,are,was,were,do,does,did,can,should}';
BEGIN
    RETURN strpos(v_clause, '?') > 0 OR (right(v_clause, 1) <> '!' AND (
        split_part(ltrim(v_clause, ' "''([*#'), ' ', 1) = ANY (v_openers)
        OR split_part(split_part(v_clause, ' "', 2), ' ', 1) = ANY (v_openers)
        OR v_clause LIKE ANY ('{% what %,% how many %,% how much %,% ask %,% asks %,%wonder %,%wondering %}')));
END
$$;
