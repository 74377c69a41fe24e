-- When a space outgrows a way of searching it, all of its memories are queued for the next.
CREATE OR REPLACE FUNCTION grow_space(p_tenant text, p_space text, p_large integer, p_linked integer) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_linked constant boolean := (SELECT linked FROM large_space WHERE tenant = p_tenant AND space = p_space);
BEGIN
    IF v_linked IS NULL THEN
        PERFORM FROM cue WHERE tenant = p_tenant AND space = p_space OFFSET p_large - 1 LIMIT 1;
        IF FOUND THEN
            INSERT INTO large_space (tenant, space) VALUES (p_tenant, p_space);
            INSERT INTO unfiled (tenant, space, memory)
            SELECT tenant, space, memory FROM cue WHERE tenant = p_tenant AND space = p_space ON CONFLICT DO NOTHING;
        END IF;
    ELSIF NOT v_linked THEN
        PERFORM FROM passage WHERE tenant = p_tenant AND space = p_space OFFSET p_linked - 1 LIMIT 1;
        IF FOUND THEN
            UPDATE large_space SET linked = true WHERE tenant = p_tenant AND space = p_space;
            INSERT INTO unlinked (tenant, space, memory)
            SELECT tenant, space, memory FROM cue WHERE tenant = p_tenant AND space = p_space ON CONFLICT DO NOTHING;
        END IF;
    END IF;
END
$$;
