-- The index is a projection, so work on it needs no signature and leaves no entry.
CREATE OR REPLACE FUNCTION amber.upkeep(tenant text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    RETURN file_index(tenant);
END
$$;

COMMENT ON FUNCTION amber.upkeep IS 'Housekeeper: a slice of work on the search index. Call it until it returns 0.';
GRANT EXECUTE ON FUNCTION amber.upkeep TO amber_housekeeper;
