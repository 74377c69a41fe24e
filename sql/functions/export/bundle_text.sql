-- Any text as one field of a bundle's line.
CREATE OR REPLACE FUNCTION bundle_text(p_text text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT replace(replace(replace(replace(p_text, '\', '\\'), E'\n', '\n'), E'\r', '\r'), E'\t', '\t')
$$;
