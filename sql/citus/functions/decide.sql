CREATE OR REPLACE FUNCTION decide(p_req request, p_body text, p_attachments bytea[], p_vectors real[]) RETURNS reply
LANGUAGE plpgsql AS $$
BEGIN
    IF relayed('cancelled') IS NOT NULL THEN
        RAISE query_canceled;
    END IF;
    RETURN amber_here.decide(p_req, p_body, p_attachments, p_vectors);
END
$$;
