CREATE OR REPLACE FUNCTION tree_fault(p_tenant text, p_held text[], p_resume boolean) RETURNS fault
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_fault fault;
    v_head tree_head;
    v_note text;
BEGIN
    v_fault := (
        SELECT checkpoint_fault(p_tenant, read_checkpoint(note), 'the stored checkpoint')
        FROM checkpoint WHERE tenant = p_tenant);
    FOREACH v_note IN ARRAY p_held LOOP
        EXIT WHEN v_fault.reason IS NOT NULL;
        v_head := read_checkpoint(v_note);
        v_fault := CASE
            WHEN NOT was_given_up(p_tenant, v_head) THEN checkpoint_fault(p_tenant, v_head, 'the held checkpoint')
            WHEN p_resume THEN fault_of('cannot_resume', 'a restore gave that checkpoint up; verify without resuming')
        END;
    END LOOP;
    RETURN v_fault;
END
$$;
