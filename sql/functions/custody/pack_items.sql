-- A save's items, each an object of its text, details and public fields. A vector belongs to the first.
CREATE OR REPLACE FUNCTION pack_items(
    p_arguments jsonb, p_vector real[], OUT body jsonb, OUT attachments bytea[], OUT vectors real[]
)
LANGUAGE sql AS $$
    WITH item AS MATERIALIZED (
        SELECT n, gen_random_bytes(16) AS salt, coalesce(given ->> 'text', '') AS text, parts.*
        FROM jsonb_array_elements(p_arguments -> 'items') WITH ORDINALITY items (given, n),
            LATERAL (
                SELECT coalesce(jsonb_object_agg(key, value) FILTER (WHERE item_fields() ? key), '{}') AS fields,
                    coalesce(jsonb_object_agg(key, value) FILTER (WHERE NOT item_fields() ? key), '{}') AS details
                FROM jsonb_each(CASE jsonb_typeof(given) WHEN 'object' THEN given - 'text' END) WHERE value <> 'null'
            ) parts
    )
    SELECT
        p_arguments || jsonb_build_object('items', coalesce(jsonb_agg(fields || jsonb_strip_nulls(jsonb_build_object(
            'content', hex(digest_of('attachment', attachment)),
            'vector', CASE WHEN n = 1 AND p_vector IS NOT NULL
                THEN hex(vectors_digest(salt, ARRAY[unit_vector(p_vector)])) END)) ORDER BY n), '[]')),
        coalesce(array_agg(attachment ORDER BY n), '{}'),
        coalesce(unit_vector(p_vector)::real[], '{}')
    FROM item, content_attachment(salt, details::json, text) attachment
$$;
