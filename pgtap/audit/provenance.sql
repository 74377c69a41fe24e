SELECT plan(3);
SELECT tap.agent('ana'), tap.agent('bo', p_spaces => '{default,notes}'), tap.agent('cy', p_spaces => '{notes}');
CREATE TEMP TABLE asked AS
SELECT jsonb_build_object('memory', tap.save('ana', 'Bob likes tea', jsonb_build_object(
    'derived_from', jsonb_build_array(
        tap.save('ana', 'Bob ordered sencha', '{"space": "notes"}') -> 'id',
        tap.save('ana', 'Bob told me in private', '{"space": "diary"}') -> 'id'))) -> 'id') AS fields;

SELECT is(tap.ask('bo', 'provenance', fields) #>> '{saved_in,identity}', 'ana', 'it names the signer') FROM asked;
SELECT is(tap.texts(tap.ask('bo', 'provenance', fields)), '{Bob ordered sencha}', 'and readable sources') FROM asked;
SELECT is(tap.ask('cy', 'provenance', fields) ->> 'code', 'not_found', 'an unreadable memory has none') FROM asked;
