-- Roles belong to the server, so a second brain on it finds them there.
--   amber_owner        owns the tables and runs nothing
--   amber_gate         runs the functions; may only add to the evidence
--   amber_client       may call the gate
--   amber_auditor      may verify, and cannot read content
--   amber_housekeeper  may also seal and tidy
--   amber_visitor      may read published cards, and nothing else
DO $$
DECLARE
    v_roles constant text[] := '{amber_owner,amber_gate,amber_client,amber_auditor,amber_housekeeper,amber_visitor}';
    v_role text;
BEGIN
    FOREACH v_role IN ARRAY v_roles LOOP
        CONTINUE WHEN to_regrole(v_role) IS NOT NULL;
        EXECUTE format('CREATE ROLE %I NOLOGIN', v_role);
        IF v_role = 'amber_gate' THEN
            GRANT pg_signal_backend TO amber_gate;  -- a revocation ends the identity's open requests
        ELSIF v_role = 'amber_housekeeper' THEN
            GRANT amber_client, amber_auditor TO amber_housekeeper;
        END IF;
    END LOOP;
    IF current_setting('is_superuser') = 'off' THEN
        GRANT amber_owner, amber_gate TO CURRENT_USER;
    END IF;
END
$$;

CREATE SCHEMA amber;
COMMENT ON SCHEMA amber IS 'Amber''s public surface. \df+ amber.* is its manual.';
COMMENT ON SCHEMA amber_core IS 'Amber''s tables and rules. No client may use this schema.';

GRANT USAGE ON SCHEMA amber TO amber_client, amber_auditor, amber_visitor;
GRANT USAGE, CREATE ON SCHEMA amber, amber_core TO amber_owner, amber_gate;
