-- The tenant's snapshot, read from the housekeeper's signed request after checking it. Without a sound one, scores stay
-- as they are and the entry is null.
CREATE OR REPLACE FUNCTION calibration_for(
    p_tenant text, OUT entry uuid, OUT slope double precision, OUT intercept double precision
)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_id constant uuid := (SELECT c.entry FROM calibration c WHERE c.tenant = p_tenant ORDER BY c.n DESC LIMIT 1);
    v_entry entry;
BEGIN
    slope := 1;
    intercept := 0;
    IF v_id IS NOT NULL THEN
        SELECT e.* INTO v_entry FROM entry e WHERE e.tenant = p_tenant AND e.id = v_id;
        IF is_signed(v_entry, 'calibrate', (
            SELECT i.public_key FROM identity i
            WHERE i.tenant = p_tenant AND i.name = 'housekeeper' AND NOT i.revoked
        )) THEN
            entry := v_id;
            slope := (v_entry.body::jsonb -> 'slope')::float8 / 10000;
            intercept := (v_entry.body::jsonb -> 'intercept')::float8 / 10000;
        END IF;
    END IF;
END
$$;
