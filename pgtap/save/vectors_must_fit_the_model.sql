SELECT plan(5);
SELECT tap.agent('ana');

SELECT is(tap.save('ana', 'short', '{}', '{1,0}') ->> 'code', 'bad_vector', 'a vector of other dimensions is refused');
SELECT is(tap.save('ana', 'zero', '{}', array_fill(0, '{384}')) ->> 'code', 'bad_vector', 'and one with no direction');
SELECT is(tap.save('ana', 'nan', '{}', array_fill('NaN'::real, '{384}')) ->> 'code', 'bad_vector', 'and one of NaN');

SELECT throws_ok(
    $$SELECT read_vectors('{"model": {"dimensions": 2}}', '{3,4}', '', hex(vectors_digest('', '{"[3,4]"}')))$$,
    'AM000', 'bad_vector', 'and a signed one that is too long, which would outscore every other'
);

SELECT tap.save('ana', 'with', '{}', array_fill(2, '{384}')), tap.save('ana', 'without');
SELECT results_eq(
    $$SELECT m.text FROM unembedded u JOIN memory m ON (m.tenant, m.id) = (u.tenant, u.memory)
    WHERE m.tenant = 'default' AND m.text LIKE 'with%'$$, '{without}'::text[], 'only a memory without one waits for it'
);
