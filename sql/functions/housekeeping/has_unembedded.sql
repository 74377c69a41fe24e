CREATE OR REPLACE FUNCTION amber.has_unembedded(tenant text) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT embedding_backlog($1, 1) <> '{}'
$$;

COMMENT ON FUNCTION amber.has_unembedded IS 'Housekeeper: whether read_texts has work to give. It writes no entry.';
GRANT EXECUTE ON FUNCTION amber.has_unembedded TO amber_housekeeper;
