-- Patterns are sought within one space, one writer and one origin, so that nobody's writes can lower another's label,
-- and external text cannot lower what the same agent wrote itself.
CREATE OR REPLACE FUNCTION bait_key(p_key bigint, p_space text, p_writer text, p_origin origin) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT hashtextextended(p_writer || ' ' || p_origin::text || ' ' || p_space, p_key)
$$;
