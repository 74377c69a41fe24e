CREATE OR REPLACE FUNCTION classify(p_req request, p_draft draft) RETURNS draft
LANGUAGE plpgsql AS $$
BEGIN
    p_draft.label := 'unverified';
    RETURN p_draft;
END
$$;
