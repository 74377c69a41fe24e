-- By its mark or, since queries are often typed without one, by a question word at its start or where a frame such as
-- "for anyone curious about" leads into it.
CREATE OR REPLACE FUNCTION is_question(p_clause text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT strpos(p_clause, '?') > 0 OR (right(p_clause, 1) <> '!' AND lower(p_clause COLLATE "C") ~ (
        '(^\W*| "|(about|know|me|on|regarding|explain) )'
        || '(wh(o|om|ose|en|ere|ich|y)|how|is|are|was|were|do|does|did|can)\M'
        || '|\m(what|how many|how much|asks?|wonder(ing)?|like to know|curious)\M'))
$$;
