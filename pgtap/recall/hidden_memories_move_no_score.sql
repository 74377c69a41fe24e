SELECT plan(4);

SELECT tap.agent('ana');
SELECT tap.agent('chief', p_clearance => 10);
SELECT tap.save('ana', text, '{"space": "acme", "thread": "t"}')
FROM unnest('{the merger closes soon,lunch is at noon,the merger needs a lawyer,tea is out}'::text[]) text;

CREATE FUNCTION tap.scores() RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_path_query_array(
        tap.ask('ana', 'recall', '{"query": "merger lawyer", "spaces": ["acme"], "explain": true}'),
        '$.hits[*].explain')
$$;
CREATE FUNCTION tap.hide(p_mark text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    v_doubted constant uuid := tap.save('ana', 'merger lawyer ' || p_mark, '{"space": "acme", "thread": "t"}') ->> 'id';
BEGIN
    UPDATE standing SET label = 'poison_likely' WHERE tenant = 'default' AND id = v_doubted;
    PERFORM tap.save('chief', 'the merger ' || p_mark,
    '{"space": "acme", "thread": "t", "classification": "restricted"}');
    PERFORM tap.save('ana', 'a lawyer ' || p_mark, '{"space": "acme-corp", "thread": "t"}');
END
$$;
CREATE FUNCTION tap.file() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WHILE file_index('default', 3) > 0 LOOP END LOOP;
END
$$;

SELECT set_config('tap.before', tap.scores()::text, true) IS NULL;
SELECT is(jsonb_array_length(current_setting('tap.before')::jsonb), 4, 'there are scores to compare');
SELECT tap.hide('one');
SELECT is(tap.scores(), current_setting('tap.before')::jsonb,
    'another class, another space and a withheld memory move none');
SELECT tap.file();
SELECT is(tap.scores(), current_setting('tap.before')::jsonb, 'nor when the space is large, and its terms are counted');
SELECT tap.hide('two');
SELECT is(tap.scores(), current_setting('tap.before')::jsonb, 'nor while they wait to be filed');
