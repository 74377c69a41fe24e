SELECT plan(17);
DELETE FROM card;  -- Other tests' tenants share the brain, and so its gallery.
SELECT tap.agent('writer', '{save,recall,publish}'), tap.agent('plain');
CREATE FUNCTION tap.publish(p_changes jsonb, p_name text DEFAULT 'writer') RETURNS jsonb
LANGUAGE sql AS $$
    SELECT tap.ask(p_name, 'create_card', jsonb_build_object('card', jsonb_build_object(
        'title', 'Tea', 'bullets', '["a", "b", "c"]'::jsonb, 'conclusion', 'Green.',
        'sources', jsonb_build_array(tap.save('writer', 'Bob drinks green tea') -> 'id')) || p_changes))
$$;

SELECT is(tap.publish('{}', 'plain') ->> 'code', 'not_granted', 'publishing needs its own grant');
SELECT is(tap.publish(changes) - 'detail', jsonb_build_object('code', code, 'field', field), left(changes::text, 40))
FROM (VALUES
    ('{"title": " \n "}'::jsonb, 'invalid_card', 'title'),
    (jsonb_build_object('title', repeat('가', 81)), 'invalid_card', 'title'),
    ('{"conclusion": null}', 'invalid_card', 'conclusion'),
    ('{"bullets": ["a", "b"]}', 'invalid_card', 'bullets'),
    ('{"bullets": ["a", "b", "c", "d", "e", "f"]}', 'invalid_card', 'bullets'),
    ('{"bullets": ["a", null, ["c"]]}', 'invalid_card', 'bullets'),
    ('{"tags": ["a", "b", "c", "d"]}', 'invalid_card', 'tags'),
    ('{"sources": ["the tea one"]}', 'invalid_card', 'sources'),
    ('{"source_count": 4}', 'invalid_card', 'source_count'),
    ('{"titel": "Tea"}', 'invalid_card', 'titel'),
    (jsonb_build_object('body', repeat('x', 30001)), 'payload_too_large', 'body')
) cases (changes, code, field);
SELECT is((SELECT count(*) FROM card), 0::bigint, 'a refusal makes no card');

SELECT is(tap.publish('{"title": " Green\r\n  tea "}') ->> 'title', 'Green tea', 'line breaks collapse');
SELECT matches(
    tap.publish(jsonb_build_object('title', repeat('가', 80), 'body', repeat('가', 30000), 'source_count', 1)) ->> 'key',
    '^[0-9a-z]{16}$', 'limits count characters, and the longest card is accepted');
SELECT is((SELECT count(DISTINCT key) FROM card), 2::bigint, 'each card has its own key');
SELECT is_empty(
    $$SELECT FROM entry e, card c WHERE strpos(e.body || e.verdict, c.key) + strpos(e.body || e.verdict, 'Green') > 0$$,
    'the ledger holds neither the key nor the text');
