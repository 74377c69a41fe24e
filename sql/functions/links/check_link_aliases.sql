-- A link's aliases pair one entity here with one there.
CREATE OR REPLACE FUNCTION check_link_aliases(p_aliases jsonb) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM check_value(to_jsonb(ARRAY(SELECT jsonb_build_array(key, value) FROM jsonb_each(p_aliases))), '{
        "maxItems": 1000, "items": {"items": {"type": "string", "maxLength": 200, "pattern": "\\S"}}}', 'aliases');
    IF (
        SELECT least(count(DISTINCT entity_key(key)), count(DISTINCT entity_key(value))) < count(*)
        FROM jsonb_each_text(p_aliases)
    ) THEN
        PERFORM refuse('invalid_argument', 'aliases must name each entity once on each side');
    ELSIF live_secret_in(p_aliases::text) IS NOT NULL THEN
        PERFORM refuse('live_secret');
    END IF;
END
$$;
