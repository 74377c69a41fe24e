CREATE OR REPLACE FUNCTION handle_calibrate(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO calibration (tenant, n, entry) VALUES (p_req.tenant, (p_req.args -> 'n')::integer, p_req.entry)
    ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        PERFORM refuse('contention', 'another snapshot has that number');
    END IF;
    RETURN ROW('{}', NULL)::reply;
END
$$;
