-- A text cut wherever a query could have been glued on, each clause with its closing mark. Initials do not end a
-- clause. An opening that runs on into a capital is cut there if it is in lower case or ends in a comma.
CREATE OR REPLACE FUNCTION clauses_of(p_text text) RETURNS text[]
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT string_to_array(regexp_replace(
        replace(p_text COLLATE "C", '... ', ' '),
        '\.?[!?\n]+|(?<![ .][A-Za-z])\.|\.(?=[A-Z][a-z]| (Wh|How |Is |Are |Was |Were ))'
        || '|[:;] | [-–—|] |^([a-z][^A-Z.!?:\n]+|[A-Z][^A-Z.!?:\n]+,) (?=["'']?[A-Z])', E'\\&\x01', 'g'), E'\x01')
$$;
