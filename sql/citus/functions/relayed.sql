-- One of the notes that came with the relay being served. A client can set amber.relay too, so it counts only in the
-- session of someone who could run the gate's code anyway.
CREATE OR REPLACE FUNCTION relayed(p_name text) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN pg_has_role(session_user, 'amber_gate', 'MEMBER')
        THEN nullif(current_setting('amber.relay', true), '')::jsonb ->> p_name END
$$;
