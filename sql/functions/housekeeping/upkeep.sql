-- Each job does one short slice of work that needs no signature, and says how much it did.
CREATE OR REPLACE FUNCTION amber.upkeep(tenant text) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    RETURN file_index(tenant);
END
$$;

COMMENT ON FUNCTION amber.upkeep IS 'Housekeeper: a slice of work on the search index. Call it until it returns 0.';
GRANT EXECUTE ON FUNCTION amber.upkeep TO amber_housekeeper;
