-- The words of clauses p_from to p_to, but for clause p_except.
CREATE OR REPLACE FUNCTION clause_words(p_words tsvector[], p_from integer, p_to integer, p_except integer)
RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_all tsvector := '';
BEGIN
    FOR v_n IN greatest(1, p_from)..least(cardinality(p_words), p_to) LOOP
        CONTINUE WHEN v_n = p_except;
        v_all := v_all || p_words[v_n];
    END LOOP;
    RETURN tsvector_to_array(v_all);
END
$$;
