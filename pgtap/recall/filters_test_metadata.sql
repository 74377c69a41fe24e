SELECT plan(20);

SELECT tap.agent('ana');
SELECT tap.save('ana', 'nine', '{"metadata": {"score": 9, "topic": "tea", "who": {"name": "bo"}}, "tags": ["a", "b"]}');
SELECT tap.save('ana', 'ten',
    '{"metadata": {"score": 10, "topic": ["tea", "milk"], "a\"b": "x\" || 1"}, "tags": ["a"]}');
SELECT tap.save('ana', 'word', '{"metadata": {"score": "11", "done": null}, "at": "2026-03-01T23:30:00-08:00"}');
SELECT tap.save('ana', 'bare');

SELECT is(
    array(SELECT unnest(tap.texts(tap.ask('ana', 'recall', asked::jsonb || '{"query": "anything"}')))
ORDER BY 1),
    texts::text[], asked)
FROM (VALUES
    ('{"where": {"score": {"gte": 10}}}', '{ten}'),
    ('{"where": {"score": {"$gt": 8.5, "lt": 10}}}', '{nine}'),
    ('{"where": {"topic": "tea"}}', '{nine,ten}'),
    ('{"where": {"topic": "tea", "score": 10}}', '{ten}'),
    ('{"where": {"score": [9, "11"]}}', '{nine,word}'),
    ('{"where": {"score": []}}', '{}'),
    ('{"where": {"topic": {"ne": "milk"}}}', '{bare,nine,word}'),
    ('{"where": {"score": {"nin": [9, 10]}}}', '{bare,word}'),
    ('{"where": {"score": {"exists": false}}}', '{bare}'),
    ('{"where": {"done": null}}', '{word}'),
    ('{"where": {"who.name": "bo"}}', '{nine}'),
    ('{"where": {"a\"b": "x\" || 1"}}', '{ten}'),
    ('{"where": {}}', '{bare,nine,ten,word}'),
    ('{"tags": ["a", "b"]}', '{nine}'),
    ('{"since": "2026-03-02T07:30:00Z", "until": "2026-03-02T16:30:01+09:00"}', '{word}')
) AS cases (asked, texts);

SELECT is(
    tap.ask('ana', 'recall', jsonb_build_object('query', 'anything', 'where', bad::jsonb)) ->> 'code',
    'invalid_filter', bad)
FROM unnest(ARRAY[
    '{"score": {"gtee": 1}}', '{"score": {"in": 1}}', '{"score": {"gt": [1]}}',
    '{"score": {"exists": 1}}', '{"score": {}}'
]) bad;
