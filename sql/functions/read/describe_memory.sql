-- A memory as every interface gives it. What the writer said comes from the sealed details, not from the projection.
CREATE OR REPLACE FUNCTION describe_memory(
    p_reader identity, p_memory standing, p_details jsonb, p_text text, p_current uuid
) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'id', p_memory.id, 'text', p_text, 'label', p_memory.label, 'weight', p_memory.weight / 1000::float8,
        'origin', p_memory.origin, 'classification', p_memory.class, 'space', p_memory.space, 'writer', p_memory.writer,
        'at', p_memory.at, 'saved_at', p_memory.saved_at,
        'thread', p_details -> 'thread', 'speaker', p_details -> 'speaker', 'summary', p_details -> 'summary',
        'tags', coalesce(nullif(p_details -> 'tags', 'null'), '[]'),
        'entities', coalesce(nullif(p_details -> 'entities', 'null'), '[]'),
        'metadata', coalesce(nullif(p_details -> 'metadata', 'null'), '{}'),
        'derived_from', CASE WHEN p_memory.derived_from <> '{}' THEN readable_sources(p_reader, p_memory) ELSE '{}' END,
        'superseded_by', p_current)
$$;
