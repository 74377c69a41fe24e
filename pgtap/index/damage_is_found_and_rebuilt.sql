SELECT plan(11);

SELECT tap.agent('ana');
SELECT tap.save('ana', 'note ' || n || ' on tea', '{}', array_fill(1::real, '{383}') || n::real)
FROM generate_series(1, 6) n;

CREATE FUNCTION tap.file() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    WHILE file_index('default', 3, 3) > 0 LOOP END LOOP;
END
$$;

-- Whether the damage is found, and gone after a rebuild.
CREATE FUNCTION tap.mended(p_damage text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    v_found boolean;
BEGIN
    EXECUTE p_damage || $sql$ WHERE tenant = 'default' AND space = 'default'$sql$;
    v_found := EXISTS (SELECT FROM check_index('default'));
    PERFORM rebuild_index('default');
    PERFORM tap.file();
    RETURN v_found AND NOT EXISTS (SELECT FROM check_index('default'));
END
$$;

SELECT is_empty($$SELECT * FROM check_index('default')$$, 'an index that waits for the housekeeper is sound');
SELECT tap.file();
SELECT is_empty($$SELECT * FROM check_index('default')$$, 'so is one that is filed and linked');
SELECT is(count(*), 6::bigint, 'every vector is linked') FROM signature
WHERE tenant = 'default' AND space = 'default';

SELECT ok(tap.mended(damage), damage) FROM unnest(ARRAY[
    'DELETE FROM cue',
    $$UPDATE cue SET terms = term_vector('{1}')$$,
    'UPDATE cue SET keys = NULL',
    $$UPDATE cue SET class = 'public'$$,
    'UPDATE term_count SET total = total + 1',
    'UPDATE signature SET signs = ~signs',
    'DELETE FROM signature',
    'DELETE FROM large_space']) damage;
