CREATE OR REPLACE PROCEDURE amber.connections(
    sentence text DEFAULT null, relation text DEFAULT null, anchor_entity_id text DEFAULT null,
    anchor_event_id uuid DEFAULT null, reference_time timestamptz DEFAULT null, top_n integer DEFAULT null,
    expansion_rounds integer DEFAULT null, space text DEFAULT null, link_id uuid DEFAULT null,
    embedding real[] DEFAULT null, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('connections', jsonb_build_object(
        'sentence', sentence, 'relation', relation, 'anchor_entity_id', anchor_entity_id,
        'anchor_event_id', anchor_event_id, 'reference_time', reference_time, 'top_n', top_n,
        'expansion_rounds', expansion_rounds, 'spaces', nullif(ARRAY[space], '{NULL}'), 'link', link_id
    ), embedding, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.connections IS
'Memories connected to a sentence or an entity: similar, before, after, evolution, contrast or explore.';
GRANT EXECUTE ON PROCEDURE amber.connections TO amber_client;
