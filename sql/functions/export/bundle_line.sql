-- A null is an empty field.
CREATE OR REPLACE FUNCTION bundle_line(VARIADIC p_fields text[]) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT array_to_string(p_fields, E'\t', '')
$$;
