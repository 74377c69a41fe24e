-- Joins partial effects, each an object of lists, list by list and in order.
CREATE OR REPLACE FUNCTION merge_facts(p_effects jsonb[]) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF cardinality(p_effects) = 1 THEN
        RETURN p_effects[1];
    END IF;
    RETURN (
        SELECT coalesce(jsonb_object_agg(kind, facts), '{}') FROM (
            SELECT kind, jsonb_agg(fact ORDER BY n, m) AS facts
            FROM unnest(p_effects) WITH ORDINALITY e (effect, n), jsonb_each(effect) k (kind, list),
                jsonb_array_elements(list) WITH ORDINALITY f (fact, m)
            GROUP BY kind) kinds);
END
$$;
