-- Nodes as answers show them, as a map from id.
CREATE OR REPLACE FUNCTION node_views(p_walk walk, p_kind text, p_ids text[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_wanted text[] := CASE p_kind WHEN 'event' THEN '{id,summary,timestamp,order_index,origin,label}'
        ELSE '{id,name,type}' END;
BEGIN
    IF p_walk.link IS NOT NULL THEN
        v_wanted := v_wanted || CASE p_kind WHEN 'entity' THEN '{side,df_home,df_remote}'::text[] ELSE '{side}' END;
    END IF;
    RETURN (
        SELECT coalesce(jsonb_object_agg(id, properties), '{}') FROM node_properties(p_walk, p_kind, p_ids, v_wanted));
END
$$;
