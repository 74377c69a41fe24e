CREATE OR REPLACE FUNCTION describe_candidates(p_walk walk, p_candidates jsonb[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_events constant jsonb := node_views(p_walk, 'event', ARRAY(SELECT c ->> 'id' FROM unnest(p_candidates) c));
    v_bridges constant jsonb := node_views(p_walk, 'entity', ARRAY(
        SELECT DISTINCT jsonb_array_elements_text(c -> 'bridges') FROM unnest(p_candidates) c));
BEGIN
    RETURN to_jsonb(ARRAY(
        SELECT c || (v_events -> (c ->> 'id')) || jsonb_build_object(
            'bridges', ARRAY(SELECT v_bridges -> entity FROM jsonb_array_elements_text(c -> 'bridges') entity))
        FROM unnest(p_candidates) c));
END
$$;
