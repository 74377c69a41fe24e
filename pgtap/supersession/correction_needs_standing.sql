SELECT plan(9);
SELECT
    tap.agent('operator', p_origin => 'operator', p_clearance => 7), tap.agent('ana'), tap.agent('ben'),
    tap.agent('blind', '{save}'), tap.agent('judge', '{recall,review}');

CREATE FUNCTION tap.correct(p_writer text, p_old jsonb, p_text text, p_fields jsonb DEFAULT '{}') RETURNS jsonb
LANGUAGE sql AS $$
    SELECT tap.save(p_writer, p_text, p_fields || jsonb_build_object('supersedes', p_old -> 'id', 'space', 'work'))
$$;
CREATE TABLE tap.first AS SELECT
    tap.save('operator', 'by the operator', '{"space": "work"}') AS trusted,
    tap.save('ana', 'by an agent', '{"space": "work"}') AS plain;

SELECT is(tap.correct('ana', trusted, 'lower origin') ->> 'supersession', 'dispute', 'a lower origin only disputes')
FROM tap.first;
SELECT is(tap.correct('blind', plain, 'cannot read') ->> 'label', 'disputed', 'so does a writer who cannot read')
FROM tap.first;
SELECT is(tap.correct('ben', plain, 'equal origin') ->> 'supersession', 'effective', 'an equal origin supersedes')
FROM tap.first;
SELECT is(
    tap.save('ben', 'elsewhere', jsonb_build_object('supersedes', plain -> 'id')) ->> 'code', 'not_found',
    'but only in its own space'
) FROM tap.first;

SELECT is(
    tap.correct('operator', plain, 'above their class', '{"classification": "confidential"}') ->> 'supersession',
    'effective', 'a second correction goes to the end of the line'
) FROM tap.first;
SELECT is(
    tap.texts(tap.ask('ana', 'list', '{"space": "work"}')), '{by the operator,lower origin,cannot read,equal origin}',
    'a correction that a reader cannot see hides nothing from that reader'
);
SELECT is(
    tap.texts(tap.ask('operator', 'list', '{"space": "work"}')),
    '{by the operator,lower origin,cannot read,above their class}',
    'and one who can see it gets it'
);

CREATE TABLE tap.second AS SELECT jsonb_build_object('memory', s.successor) AS fields
FROM standing AS s, tap.first AS f
WHERE s.tenant = 'default' AND s.id = (f.plain ->> 'id')::uuid;
SELECT is(tap.ask('ana', 'reverse_supersession', fields) ->> 'code', 'not_granted', 'only a reviewer reverses')
FROM tap.second;
SELECT tap.ask('judge', 'reverse_supersession', fields) FROM tap.second;
SELECT ok('by an agent' = any(tap.texts(tap.ask('ana', 'list', '{"space": "work"}'))), 'and the old one stands again');
