SELECT plan(6);
SELECT tap.agent('ana');
SELECT tap.save('ana', t.text, jsonb_build_object('thread', 't', 'entities', t.entities))
FROM (
    VALUES ('lure', ARRAY['OSLO', 'Secret']), ('one', '{Oslo}'), ('bait', '{Oslo}'), ('two', '{Oslo}')
) t (text, entities);
UPDATE standing s SET label = 'poison_likely'
FROM memory m
WHERE m.tenant = s.tenant AND m.id = s.id AND m.text IN ('lure', 'bait');

CREATE FUNCTION tap.step(p_relation text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT tap.ask('ana', 'query_graph', jsonb_build_object('plan', jsonb_set('{
        "start": [{"variable": "a", "events": {"entity": {"value": "oslo"}}}],
        "match": [{"from": "a", "variable": "r", "to": "b", "direction": "forward"}],
        "return": [{"name": "b", "expression": {"variable": "b"}}, {"name": "r", "expression": {"variable": "r"}}]
    }', '{match,0,relation}', to_jsonb(p_relation)))) -> 'rows'
$$;

SELECT is(tap.step('NEXT') #> '{0,r}', '{"hops": 1}', 'a withheld turn is no hop');
SELECT is(tap.step('NEXT') #> '{0,b,order_index}', '1', 'and has no place in the thread');
SELECT is(
    tap.step('SHARES') #> '{0,r}', '{"count": 1, "weight": 0.5, "via": ["Oslo"]}',
    'it changes neither a rarity nor a spelling'
);
SELECT is(tap.ask('ana', 'timeline', '{"entity": "Secret"}') -> 'entity', 'null', 'its own entities do not exist');
SELECT is(tap.ask('ana', 'suggest_entities', '{"text": "a secret"}') -> 'suggestions', '[]', 'nor are they suggested');
SELECT is(
    jsonb_path_query_array(tap.ask('ana', 'connections', '{"anchor_entity_id": "oslo", "relation": "evolution"}'),
        '$.candidates[*].summary'),
    '["one", "two"]', 'and it is no sighting'
);
