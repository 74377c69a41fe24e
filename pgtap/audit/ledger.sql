SELECT plan(9);
SELECT tap.agent('auditor', '{audit}'), tap.agent('ana');
SELECT tap.save('ana', 'Bob drinks green tea'), tap.ask('ana', 'list', '{}'), tap.save('ana', '');
CREATE FUNCTION tap.ledger(p_fields jsonb, p_path jsonpath DEFAULT '$.entries[*].operation') RETURNS jsonb
LANGUAGE sql AS $$
    SELECT jsonb_path_query_array(tap.ask('auditor', 'ledger', p_fields || '{"identity": "ana"}'), p_path)
$$;

SELECT is(tap.ledger('{}'), '["save", "list", "save"]', 'reads and writes are listed');
SELECT is(tap.ledger('{"show": "writes"}', '$.entries[*].refusal'), '["empty_text", null]', 'newest first');
SELECT is(tap.ledger('{"show": "refusals"}', '$.entries[*].reason'), '["the text is empty"]', 'with its reason');
SELECT is(
    tap.ledger(jsonb_build_object('limit', 2, 'after', tap.ledger('{"limit": 1}', '$.next') -> 0)), '["list", "save"]',
    'a page goes on from the last');
SELECT is(tap.ledger('{"limit": 3}', '$.next'), '[null]', 'the last page has no next');
SELECT is(tap.ledger('{}', '$.entries[*].memories'), '[null, 1, 1]', 'memories saved or disclosed are counted');
SELECT ok(tap.ledger('{}', '$')::text NOT LIKE '%green%', 'no content is shown');

INSERT INTO entry
SELECT clock_timestamp(), gen_random_uuid(), 'default', 'busy', 'recall', null, '{}', '', '{}', '{}', ''
FROM generate_series(1, 20000);
SELECT is(
    tap.ledger('{}') || tap.ledger(jsonb_build_object('after', tap.ledger('{}', '$.next') -> 0)),
    '["save", "list", "save"]', 'a search that runs out of reach can go on');
SELECT is(tap.ask('ana', 'ledger', '{}') ->> 'code', 'not_granted', 'the ledger is for auditors');
