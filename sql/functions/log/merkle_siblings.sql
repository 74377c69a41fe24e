-- The shape of an audit path: the ranges of leaves, [start, stop), whose roots lie beside the way from one leaf to
-- the top, lowest first. Making a proof and checking one both follow from it.
CREATE OR REPLACE FUNCTION merkle_siblings(p_index bigint, p_size bigint)
RETURNS TABLE (height integer, start bigint, stop bigint)
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 20 AS $$
    SELECT h.height, s.start, s.start + least(1::bigint << h.height, p_size - s.start)
    FROM generate_series(0, 62) AS h (height),
        LATERAL (SELECT ((p_index >> h.height) # 1) << h.height) AS s (start)
    WHERE s.start < p_size
    ORDER BY h.height
$$;
