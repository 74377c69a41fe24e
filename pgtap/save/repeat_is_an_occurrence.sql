SELECT plan(4);
SELECT tap.agent('ana'), tap.agent('ben');

SELECT is(
    tap.save('ana', 'Tea at four', '{"at": "2026-03-01T16:00:00+01:00"}') -> 'id',
    tap.save('ana', 'Tea at four', '{"at": "2026-03-01T15:00:00Z"}') -> 'id',
    'the same words at the same instant are one memory'
);

SELECT is(count(*), 1::bigint, 'and the repeat is kept as an occurrence')
FROM occurrence
WHERE tenant = 'default';

SELECT is(count(DISTINCT tap.save('ana', 'Yes.', fields::jsonb) ->> 'id'), 8::bigint, 'a difference makes another')
FROM unnest(ARRAY[
    '{}', '{"space": "b"}', '{"thread": "t"}', '{"speaker": "Bob"}', '{"at": "2026-01-01"}', '{"metadata": {"n": 1}}',
    '{"classification": "public"}', '{"origin": "external"}'
]) AS fields;

SELECT isnt(tap.save('ben', 'Yes.') -> 'id', tap.save('ana', 'Yes.') -> 'id', 'and so does another writer');
