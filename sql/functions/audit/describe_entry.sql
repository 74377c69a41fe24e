CREATE OR REPLACE FUNCTION describe_entry(p_entry entry) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'id', p_entry.id, 'at', p_entry.decided_at, 'identity', p_entry.identity, 'operation', p_entry.operation,
        'epoch', p_entry.envelope::jsonb -> 'epoch', 'custodial', verdict ? 'custodial',
        'refusal', p_entry.refusal, 'reason', (SELECT message FROM refusal WHERE code = p_entry.refusal),
        'saved', jsonb_array_length(verdict #> '{effect,memories}'), 'disclosed', jsonb_array_length(verdict #> '{effect,hits}'))
    FROM CAST(p_entry.verdict AS jsonb) verdict
$$;
