SELECT plan(13);
-- The replay is called directly, and must not take tap.texts for its own texts.
SELECT set_config('search_path', replace(current_setting('search_path'), 'tap, ', '') || ', tap', true);
SELECT tap.agent('writer', '{save,recall,publish}'), tap.agent('other', '{recall,publish}'),
    tap.agent('owner', '{recall}', 4, 'operator'), tap.agent('narrow', '{recall}', 4, 'operator', '{ana}');
CREATE TEMP TABLE made AS
SELECT tap.ask('writer', 'create_card', jsonb_build_object('card', jsonb_build_object(
    'title', 'Thé vert 100%', 'bullets', '["a", "b", "c"]'::jsonb, 'conclusion', 'Green.', 'tags', '["产品评审"]'::jsonb,
    'sources', jsonb_build_array(tap.save('writer', 'Bob drinks green tea') -> 'id')))) ->> 'key' AS key;
CREATE FUNCTION tap.manage(p_name text, p_operation text, p_fields jsonb DEFAULT '{}') RETURNS text
LANGUAGE sql AS $$ SELECT tap.ask(p_name, p_operation, p_fields || to_jsonb(made)) ->> 'code' FROM made $$;
-- Other tests' tenants share the brain, and so its gallery.
CREATE FUNCTION tap.found(p_words text, p_nickname text DEFAULT '', p_tag text DEFAULT '') RETURNS integer
LANGUAGE sql AS $$
    SELECT count(*)::integer
    FROM made, jsonb_array_elements(amber.public_cards(p_words, p_nickname, p_tag) -> 'cards') c
    WHERE c ->> 'key' = made.key
$$;

SELECT is(tap.found(''), 0, 'a new card is unlisted');
SELECT is(tap.manage('other', 'delete_card'), 'card_not_found', 'another agent cannot delete it');
SELECT is(tap.ask(name, 'cards', '{}') -> 'cards', '[]', name || ' cannot learn its address')
FROM unnest('{other,narrow}'::text[]) name;
SELECT is(
    tap.ask('other', 'set_nickname', '{"author": "writer", "nickname": "Fool"}') ->> 'code', 'not_granted',
    'nor name its author');

SELECT tap.manage('owner', 'file_card', '{"listed": true}'),
    tap.manage('writer', 'file_card', '{"filing_tags": ["Food"]}'),
    tap.ask('owner', 'set_nickname', '{"author": "writer", "nickname": "Bo"}');
SELECT is(
    ARRAY[tap.found('THÉ green'), tap.found('评审'), tap.found('0%'),
        tap.found('', 'bo'), tap.found('vert', 'Bo', 'food')],
    '{1,1,1,1,1}', 'the gallery finds it by text, nickname and filing tag');
SELECT is(
    ARRAY[tap.found('vert coffee'), tap.found('_'), tap.found('', 'writer'),
        tap.found('', 'B'), tap.found('', '', 'foo')],
    '{0,0,0,0,0}', 'and by nothing else');

SELECT is_empty($$SELECT * FROM check_cards('default')$$, 'the tables agree with the ledger');
UPDATE card SET listed = false;
UPDATE nickname SET nickname = 'Fool';
SELECT is((SELECT count(*) FROM check_cards('default')), 2::bigint, 'changes behind the gate are found');
SELECT rebuild_cards('default');
SELECT is(amber.public_cards('', 'Bo', 'Food') #>> '{cards,0,key}', key, 'a rebuild mends them, at the same address')
FROM made;

SELECT is(tap.manage('owner', 'delete_card'), null, 'an operator can delete it');
SELECT rebuild_cards('default');
SELECT is(amber.public_card(key), null, 'and no rebuild brings it back') FROM made;
SELECT set_eq(
    $$SELECT proname::text FROM pg_proc
    WHERE pronamespace::regnamespace::text IN ('amber', 'amber_core')
        AND has_function_privilege('amber_visitor', oid, 'execute')$$,
    '{public_card,public_cards}'::text[], 'the site''s role can call nothing else');
