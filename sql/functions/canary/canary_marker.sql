-- The id, and then a tag that only the tenant's secret can make: nobody can forge a marker to raise a false alarm.
CREATE OR REPLACE FUNCTION canary_marker(p_secret bytea, p_canary text) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT upper('amber-canary-' || p_canary || '-'
        || left(hex(hmac(prefixed('canary', utf8(p_canary)), p_secret, 'sha256')), 16))
$$;
