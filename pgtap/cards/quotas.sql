SELECT plan(6);
DELETE FROM card;  -- Other tests' tenants share the brain, and so its gallery.
SELECT tap.agent('writer', '{save,recall,publish}'), tap.agent('other', '{save,recall,publish}');
CREATE FUNCTION tap.publish(p_count integer, p_name text DEFAULT 'writer') RETURNS text[]
LANGUAGE sql AS $$
    SELECT array_agg(DISTINCT coalesce(tap.ask(p_name, 'create_card', jsonb_build_object('card', jsonb_build_object(
        'title', 'Tea ' || n, 'bullets', '["a", "b", "c"]'::jsonb, 'conclusion', 'Green.',
        'sources', jsonb_build_array(saved -> 'id')))) ->> 'quota', 'made'))
    FROM tap.save(p_name, 'Bob drinks green tea') saved, generate_series(1, p_count) n
$$;
CREATE FUNCTION tap.wait(p_time interval) RETURNS void
LANGUAGE sql AS $$ UPDATE card SET created_at = created_at - p_time $$;

SELECT is(tap.publish(10), '{made}', 'ten in an hour');
SELECT tap.ask('writer', 'delete_card', jsonb_build_object('key', min(key))) FROM card;
SELECT is(tap.publish(1), '{per_hour}', 'not eleven, even after deleting one');
SELECT is(tap.publish(1, 'other'), '{made}', 'each author has its own quota');

SELECT tap.wait('61 minutes'), tap.publish(10), tap.wait('61 minutes'), tap.publish(10), tap.wait('61 minutes');
SELECT is(tap.publish(1), '{per_day}', 'thirty in a day');

SELECT tap.wait('1 day'), tap.publish(10), tap.wait('1 day'), tap.publish(10), tap.wait('1 day');
SELECT is(tap.publish(1), '{made}', 'a deleted card is not held');
SELECT is(tap.publish(1), '{held}', 'fifty held');
