CREATE OR REPLACE FUNCTION amber.sweep_tickets(tenant text) RETURNS bigint
LANGUAGE sql SECURITY DEFINER AS $$
    DELETE FROM ticket t WHERE t.tenant = $1 AND t.expires_at < now();
    SELECT count(*) FROM ticket t WHERE t.tenant = $1;
$$;

COMMENT ON FUNCTION amber.sweep_tickets IS 'Housekeeper: deletes expired tickets, and says how many others are left.';
GRANT EXECUTE ON FUNCTION amber.sweep_tickets TO amber_housekeeper;
