-- The properties of a kind of node or of a relation, with their types.
CREATE OR REPLACE FUNCTION graph_properties(p_kind text) RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(graph_relations() -> p_kind -> 'properties', '{
        "event": {
            "id": "text", "summary": "text", "timestamp": "time", "order_index": "number", "thread": "text",
            "speaker": "text", "space": "text", "origin": "text", "label": "text", "weight": "number", "tags": "list",
            "side": "text"},
        "entity": {
            "id": "text", "name": "text", "type": "text", "side": "text",
            "df": "number", "df_home": "number", "df_remote": "number"},
        "tag": {"name": "text", "side": "text"}
    }'::jsonb -> p_kind)
$$;
