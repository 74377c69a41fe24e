CREATE OR REPLACE FUNCTION event_on(
    p_base event, p_memory text, p_step integer, p_kind text, p_fact jsonb
) RETURNS event
LANGUAGE sql STABLE AS $$
    SELECT ROW(
        p_memory::uuid, p_base.place, p_step, p_base.entry, p_base.at, p_kind, p_base.signer,
        CASE WHEN p_kind IN ('named', 'corrected', 'reversed', 'reviewed', 'voted') THEN p_base.sender END,
        p_fact)::event
$$;
