SELECT plan(8);

CREATE TEMP TABLE sample AS
SELECT format(E'%s\n12\n%s\n\n— %1$s AAAA\n', log_origin('default', 3), encode(sha256(''), 'base64')) AS note;

SELECT results_eq(
    'SELECT h.tenant, h.generation, h.size, h.root FROM sample, read_checkpoint(note) h',
    $$VALUES ('default', 3, 12::bigint, sha256(''))$$);
SELECT is((read_checkpoint(note || E'— witness BBBB\n')).size, 12::bigint, 'a witness may add a line') FROM sample;

SELECT is((read_checkpoint(bad)).size, null, fault) FROM sample, LATERAL (VALUES
    (replace(note, E'\n12\n', E'\n012\n'), 'a leading zero'),
    (replace(note, E'\n12\n', E'\n99999999999999999999\n'), 'a size past bigint'),
    (replace(note, E'=\n\n', E'\n\n'), 'unpadded base64'),
    (split_part(note, '—', 1), 'no signature'),
    (note || repeat(E'— w AAAA\n', 2000), 'too long')
) cases (bad, fault);

SELECT throws_like(
    $$SELECT amber.publish_checkpoint('default', replace(note, E'\n12\n', E'\n999\n')) FROM sample$$,
    '%checkpoint cannot be used%', 'the housekeeper''s login without its key publishes nothing');
