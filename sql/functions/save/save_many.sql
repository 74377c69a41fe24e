CREATE OR REPLACE PROCEDURE amber.save_many(
    items jsonb, space text DEFAULT 'default', skip_refused boolean DEFAULT false,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    IF jsonb_typeof(items) = 'array' THEN
        items := (
            SELECT jsonb_agg(jsonb_build_object('space', space) || item ORDER BY n)
            FROM jsonb_array_elements(items) WITH ORDINALITY i (item, n));
    END IF;
    CALL amber.perform('save', jsonb_build_object('items', items, 'skip_refused', skip_refused), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.save_many IS 'Saves a JSON array of up to 1,000 objects with the fields of amber.save.';
GRANT EXECUTE ON PROCEDURE amber.save_many TO amber_client;
