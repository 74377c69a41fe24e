-- For an envelope that is already on record: a write gets its first verdict back, and a read gets nothing.
CREATE OR REPLACE FUNCTION first_verdict(p_req request, p_entry entry, OUT ticket text, OUT accepted boolean)
LANGUAGE plpgsql AS $$
BEGIN
    accepted := p_entry.refusal IS NULL;
    IF NOT accepted THEN
        ticket := issue_ticket(p_req, NULL, jsonb_build_object('code', p_entry.refusal));
    ELSIF (SELECT writes FROM operation WHERE name = p_entry.operation) THEN
        ticket := issue_ticket(p_req, (p_entry.verdict::jsonb -> 'effect') || '{"resent": true}', NULL);
    ELSE
        PERFORM turn_away('replayed');
    END IF;
END
$$;
