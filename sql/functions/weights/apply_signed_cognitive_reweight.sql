CREATE OR REPLACE FUNCTION amber.apply_signed_cognitive_reweight(
    tenant text, envelope text, signature bytea, body text, transition_signature bytea,
    OUT ticket text, OUT accepted boolean
)
LANGUAGE sql AS $$
    SELECT * FROM amber.submit(tenant, envelope, signature, body, ARRAY[transition_signature])
$$;

COMMENT ON FUNCTION amber.apply_signed_cognitive_reweight IS
'The only way that a weight changes: the housekeeper''s signed reweight request, and its signature over the transition.
As with amber.submit, commit and then pass the ticket to amber.result.';
GRANT EXECUTE ON FUNCTION amber.apply_signed_cognitive_reweight TO amber_client;
