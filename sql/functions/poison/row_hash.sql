-- A number for a row, such that sums over two sets of rows differ when the sets do.
CREATE OR REPLACE FUNCTION row_hash(p_row jsonb) RETURNS numeric
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT ('0x' || hex(sha256(utf8(p_row::text))))::numeric
$$;
