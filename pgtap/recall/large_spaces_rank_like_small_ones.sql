SELECT plan(10);

SELECT tap.agent('ana');
SELECT tap.ask('ana', 'save', jsonb_build_object('items', jsonb_agg(jsonb_build_object(
    'text', format('item%s is %s and %s', n, ('{red,green,blue}'::text[])[1 + n % 3],
    ('{round,flat}'::text[])[1 + n % 2]),
    'thread', (n / 10)::text, 'at', timestamptz '2020-01-01Z' + n * interval '1 day',
    'metadata', jsonb_build_object('n', n)
) ORDER BY n))) IS NULL
FROM generate_series(1, 400) n;
SELECT tap.save('ana', 'a thing seen from afar', '{}', array_fill(1::real, '{384}')) IS NULL;
DO $$ BEGIN WHILE file_index('default', 100, 1) > 0 LOOP END LOOP; END $$;

CREATE FUNCTION tap.found(p_arguments jsonb, p_vector real[] DEFAULT NULL) RETURNS text[] LANGUAGE sql AS $$
    SELECT tap.texts(tap.ask('ana', 'recall', p_arguments, p_vector))
$$;

SELECT ok(linked, 'the space is filed and linked') FROM large_space
WHERE tenant = 'default' AND space = 'default';
SELECT is(tap.found(asked), tap.found(asked || '{"exhaustive": true}'), asked::text)
FROM unnest(ARRAY['{"query": "item123 red", "k": 3}', '{"query": "what was on 5 March 2020", "k": 1}']::jsonb[]) asked;
SELECT is(
    tap.found('{"query": "nothing alike", "k": 1}', array_fill(1::real, '{384}')), '{a thing seen from afar}',
    'a memory is found by its vector alone');
SELECT is(cardinality(tap.found('{"query": "nothing alike", "k": 300}')), 300, 'k eligible memories give k hits');
SELECT is(
    cardinality(tap.found('{"query": "nothing alike", "k": 20, "where": {"n": {"lte": 30}}}')), 20,
    'also under a narrow filter');
SELECT tap.save('ana', 'a purple heron') IS NULL;
SELECT is(tap.found('{"query": "heron", "k": 1}'), '{a purple heron}', 'a memory is found before it is filed');

DO $$
DECLARE
    v_last jsonb := '{}';
BEGIN
    FOR v_n IN 1..130 LOOP
        v_last := jsonb_build_object('supersedes', tap.save('ana', 'the gauge reads ' || v_n, v_last) -> 'id');
    END LOOP;
    WHILE file_index('default', 100, 1) > 0 LOOP END LOOP;
END
$$;
SELECT is(cardinality(tap.found('{"query": "gauge", "k": 5}')), 5, 'old versions of one memory leave room for others');

UPDATE standing SET label = 'poison_likely'
WHERE tenant = 'default' AND (metadata -> 'n')::integer <= 150;
SELECT is(
    tap.ask('ana', 'recall', jsonb_build_object('query', query)) -> 'withheld', to_jsonb(withheld),
    'among many withheld memories: ' || query)
FROM (VALUES ('item7', TRUE), ('item300', FALSE)) AS cases (query, withheld);
