CREATE OR REPLACE FUNCTION amber.publish_checkpoint(tenant text, note text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
#variable_conflict use_column
DECLARE
    v_head constant tree_head := read_checkpoint(note);
    v_keeper identity;
BEGIN
    PERFORM pg_advisory_xact_lock(lock_key($1, ' log'));
    IF v_head.size < (SELECT (read_checkpoint(note)).size FROM checkpoint WHERE tenant = $1)
        AND v_head.generation <= (SELECT (read_checkpoint(note)).generation FROM checkpoint WHERE tenant = $1) THEN
        RETURN;  -- another housekeeper is ahead
    END IF;
    v_keeper := find_identity($1, 'housekeeper');
    IF (v_head.size <= log_size($1) AND v_head.origin = log_origin($1, log_generation($1, v_head.size))
        AND v_head.root = range_root($1, 0, v_head.size)
        AND NOT v_keeper.revoked AND signed_by(v_head, v_keeper.public_key)) IS NOT TRUE THEN
        PERFORM raise_refusal(
            '{"code": "bad_checkpoint", "detail": "it is not the housekeeper''s, or not of this tree"}');
    END IF;
    INSERT INTO checkpoint (tenant, note) VALUES ($1, $2) ON CONFLICT (tenant) DO UPDATE SET note = excluded.note;
    INSERT INTO housekeeping (tenant, checkpoint_at) VALUES ($1, now())
    ON CONFLICT (tenant) DO UPDATE SET checkpoint_at = excluded.checkpoint_at, halted = NULL, halted_detail = NULL;
END
$$;

COMMENT ON FUNCTION amber.publish_checkpoint IS 'Housekeeper: stores a checkpoint that it has signed.';
GRANT EXECUTE ON FUNCTION amber.publish_checkpoint TO amber_housekeeper;
