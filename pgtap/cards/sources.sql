SELECT plan(9);
SELECT tap.agent('writer', '{save,recall,publish}', 12, 'agent', '{default}'), tap.agent('other', '{save,review}');
CREATE FUNCTION tap.publish(p_source jsonb) RETURNS jsonb
LANGUAGE sql AS $$
    SELECT tap.ask('writer', 'create_card', jsonb_build_object('card', jsonb_build_object(
        'title', 'Tea', 'bullets', '["a", "b", "c"]'::jsonb, 'conclusion', 'Green.',
        'sources', jsonb_build_array(tap.save('writer', 'Bob drinks green tea') -> 'id', p_source -> 'id'))))
$$;

SELECT is(
    tap.publish(tap.save('writer', 'Pay is rising', jsonb_build_object('classification', class))) ->> 'reason',
    class, 'a card cannot cite what is ' || class)
FROM unnest('{confidential,restricted}'::text[]) class;
SELECT is(
    tap.publish(tap.save('other', 'Ana likes coffee', '{"space": "ana"}')) - '{memory,detail}'::text[],
    tap.publish(jsonb_build_object('id', gen_random_uuid())) - '{memory,detail}'::text[],
    'a memory outside the grant looks absent');

CREATE TEMP TABLE doubted AS SELECT tap.save('other', 'The shop opens at nine') AS saved;
CREATE FUNCTION tap.judge(p_label text) RETURNS jsonb
LANGUAGE sql AS $$
    SELECT tap.ask('other', 'relabel', jsonb_build_object('memory', saved -> 'id', 'label', p_label)) FROM doubted
$$;
CREATE TEMP TABLE made AS SELECT tap.publish(saved) ->> 'key' AS key FROM doubted;
SELECT is(amber.public_card(key) -> 'source_count', '2', 'the public learns how many memories were cited') FROM made;
SELECT ok(
    amber.public_card(key)::text !~ ('writer|default|' || (saved ->> 'id')), 'and not which, nor by whom'
) FROM made, doubted;

SELECT tap.judge('poison_confirmed');
SELECT is(tap.publish(saved) ->> 'reason', 'withheld', 'a card cannot cite what is withheld') FROM doubted;
SELECT is(amber.public_card(key), null, 'a card leaves the site when a source is withheld') FROM made;
SELECT is(tap.ask('writer', 'cards', '{}') #> '{cards,0,held_back}', 'true', 'and its author is told');
SELECT tap.judge('poison_refuted');
SELECT is(amber.public_card(key) ->> 'title', 'Tea', 'it returns once the source is cleared') FROM made;
