-- An area that keeps projections has check_<area>(tenant) and rebuild_<area>(tenant), and needs no other registering.
CREATE OR REPLACE FUNCTION projection_areas() RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT substr(proname, 9) FROM pg_proc
    WHERE pronamespace = 'amber_core'::regnamespace AND proname LIKE 'rebuild\_%'
        AND to_regprocedure(format('check_%s(text)', substr(proname, 9))) IS NOT NULL
    ORDER BY proname
$$;
