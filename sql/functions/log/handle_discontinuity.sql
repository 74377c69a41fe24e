-- The master accepts the log as it stands after a restore, and gives up whatever earlier checkpoints held beyond it.
CREATE OR REPLACE FUNCTION handle_discontinuity(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_size constant bigint := p_req.args ->> 'size';
BEGIN
    IF (p_req.args ->> 'generation')::integer <= log_generation(p_req.tenant, NULL) THEN
        PERFORM refuse('invalid_argument', 'the generation must be above every earlier one');
    ELSIF v_size > log_size(p_req.tenant) OR hex(range_root(p_req.tenant, 0, v_size)) <> p_req.args ->> 'root' THEN
        PERFORM refuse('not_in_log', 'size and root must be those of the log that is kept');
    END IF;
    RETURN ROW('{}', NULL)::reply;
END
$$;
