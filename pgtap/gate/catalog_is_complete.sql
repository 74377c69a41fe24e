SELECT plan(3);

SELECT is_empty($$
    SELECT name FROM operation WHERE to_regprocedure(format('handle_%s(request)', name)) IS NULL
$$, 'every operation has a handler');

SELECT is_empty($$
    SELECT p.proname, used[1]
    FROM pg_proc p, regexp_matches(p.prosrc, '\m(?:refuse|turn_away|count_stranger)\(''(\w+)''', 'g') used
    WHERE used[1] NOT IN (SELECT code FROM refusal)
$$, 'every refusal that a function names is in the catalog');

SELECT is_empty($$
    SELECT code FROM refusal WHERE sqlstate !~ '^[0-9A-Z]{5}$' OR message = '' OR hint = ''
$$, 'every refusal has an SQLSTATE, a message and a hint');
