-- The log must list each entry once, with no gap.
CREATE OR REPLACE FUNCTION listing_faults(p_tenant text) RETURNS SETOF fault
LANGUAGE sql STABLE SET enable_seqscan = on AS $$
    (
        SELECT place, 'entry_missing', entry, null::uuid, 'the log has a gap before this entry'
        FROM (SELECT row_number() OVER (ORDER BY index) - 1 AS place, index, entry FROM leaf WHERE tenant = p_tenant) l
        WHERE place <> index ORDER BY place LIMIT 1
    ) UNION ALL (
        SELECT places[2], CASE WHEN places IS NULL THEN 'entry_unlisted' ELSE 'entry_duplicated' END, id, null,
            CASE WHEN places IS NULL THEN 'it is neither in the log nor waiting for it'
                ELSE 'the log lists it twice' END
        FROM (
            SELECT id, array_agg(place ORDER BY place) FILTER (WHERE place IS NOT NULL) AS places FROM (
                SELECT id, place FROM log_order(p_tenant, 0, 9223372036854775807)
                UNION ALL SELECT id, null FROM entry WHERE tenant = p_tenant) both_sides
            GROUP BY id HAVING count(place) <> 1) odd
        ORDER BY places[2], id LIMIT 1
    )
$$;
