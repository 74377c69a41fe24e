SELECT plan(7);
SELECT tap.agent('ana');

-- A recall whose first candidate is its one hit. The second has this vector, and the hit's is all ones.
CREATE FUNCTION tap.decision(p_evidence float8, p_vector real[], p_relevant boolean) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    v_candidates constant candidate[] := ARRAY(
        SELECT jsonb_populate_record(NULL::candidate, jsonb_build_object('evidence', evidence, 'relevant', p_relevant,
            'id', tap.save('ana', 'note', jsonb_build_object('thread', gen_random_uuid()), vector) -> 'id'))
        FROM (VALUES (10, array_fill(1::real, '{384}')), (p_evidence, p_vector)) c (evidence, vector));
    v_model constant text := (SELECT policy #>> '{model,id}' FROM tenant WHERE tenant = 'default');
BEGIN
    RETURN expansion_hint(
        ROW('default', '{default}', 'internal', false, 'infinity', v_model), v_candidates, 1, p_relevant)
        #>> '{related_memory_expansion,decision}';
END
$$;

SELECT is(tap.decision(c.evidence, c.lead::real || array_fill(1::real, '{383}'), c.relevant), c.decision, c.behaviour)
FROM (VALUES
    (10, 99, true, 'must_be_done', 'as much evidence outside as inside'),
    (9, 99, true, 'should_be_done', 'a close runner-up'),
    (9, 1, true, 'can_skip', 'unless it restates the hit'),
    (5, 99, true, 'can_skip', 'a distant one'),
    (1, 99, true, null, 'one out of reach'),
    (11, 99, true, null, 'one that was moved down on purpose'),
    (9.5, 99, false, 'must_not_be_done', 'nothing is relevant')
) c (evidence, lead, relevant, decision, behaviour);
