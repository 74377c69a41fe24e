-- A tenant is announced and opened in one transaction, on two workers. Only the coordinator sees into both, so it
-- looks the name up and sends the answer along with the request.
CREATE OR REPLACE FUNCTION is_announced(p_tenant text) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(
        relayed('announced'),
        (SELECT relay('_brain', format('SELECT amber_here.is_announced(%L)::text', p_tenant), 'read')));
END
$$;
