-- Checks the entries at the places [start, stop) one by one, and gives their events, up to the first fault.
CREATE OR REPLACE FUNCTION walk_log(p_tenant text, p_authority jsonb, p_start bigint, p_stop bigint, p_trusted bigint)
RETURNS SETOF event
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
DECLARE
    v_brain constant text := p_authority ->> 'brain';
    v_row record;
    v_entry entry;
    v_envelope jsonb;
    v_verdict jsonb;
    v_sender identity;
    v_notary identity;
    v_policy jsonb;
    v_event event;
    v_sound boolean;
BEGIN
    FOR v_row IN
        SELECT o.*, (SELECT e FROM entry e WHERE e.tenant = p_tenant AND e.id = o.id) AS entry
        FROM (SELECT * FROM log_order(p_tenant, p_start, p_stop) ORDER BY place) o
    LOOP
        v_entry := v_row.entry;
        -- Only the master's entries change authority. One that certifies the notary is signed by the new epoch.
        IF v_sender.name IS NULL OR 'master' IN (v_sender.name, v_entry.identity) THEN
            v_notary := identity_at(p_authority, 'notary', v_row.place + 1);
            v_policy := version_at(p_authority -> 'policies', v_row.place);
        END IF;
        IF v_sender.name IS DISTINCT FROM v_entry.identity THEN
            v_sender := identity_at(p_authority, v_entry.identity, v_row.place);
        END IF;
        v_envelope := v_entry.envelope::jsonb;
        v_verdict := v_entry.verdict::jsonb;
        v_sound := check_form(v_entry, v_envelope, v_verdict, v_brain) AND check_signers(
            v_entry, v_envelope, v_verdict, v_sender, v_notary, v_policy ->> 'entry', v_row.place < p_trusted);

        IF v_row.hash <> entry_leaf(v_entry.envelope, v_entry.signature, v_entry.verdict, v_entry.notary_signature) THEN
            PERFORM fail('leaf_mismatch', 'it is not the entry that was sealed here');
        END IF;
        CONTINUE WHEN v_entry.refusal IS NOT NULL;
        IF NOT may(v_sender, p_authority #>> ARRAY['rights', v_entry.operation]) THEN
            PERFORM fail('not_granted', format('%s had no right to %s', v_sender.name, v_entry.operation));
        END IF;
        FOREACH v_event IN ARRAY entry_events(v_entry, v_row.place, v_verdict -> 'effect', v_sender, v_policy) LOOP
            RETURN NEXT v_event;
        END LOOP;
    END LOOP;
EXCEPTION WHEN SQLSTATE 'AM002' OR data_exception OR statement_too_complex THEN
    v_event := NULL;
    v_event.kind := 'fault';
    v_event.fact := to_jsonb(caught(SQLSTATE, SQLERRM, v_row.place, v_row.id, NULL));
    RETURN NEXT v_event;
END
$$;
