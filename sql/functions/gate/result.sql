CREATE OR REPLACE FUNCTION amber.result(ticket text) RETURNS jsonb
LANGUAGE sql AS $$
    SELECT amber.redeem(split_part(ticket, ':', 1), ticket, false)
$$;

COMMENT ON FUNCTION amber.result IS
'The gate''s second half: the answer and its receipt, or the refusal as an error, once the entry is committed.';
GRANT EXECUTE ON FUNCTION amber.result TO amber_client;
