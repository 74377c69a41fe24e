CREATE OR REPLACE PROCEDURE amber.save(
    text text, space text DEFAULT null, at timestamptz DEFAULT null, thread text DEFAULT null,
    speaker text DEFAULT null, summary text DEFAULT null, entities jsonb DEFAULT null, tags text[] DEFAULT null,
    metadata jsonb DEFAULT null, supersedes uuid DEFAULT null, derived_from uuid[] DEFAULT null,
    origin text DEFAULT null, classification text DEFAULT null, embedding real[] DEFAULT null,
    allow_truncation_marker boolean DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('save', jsonb_build_object('items', jsonb_build_array(jsonb_build_object(
        'text', text, 'space', space, 'at', at, 'thread', thread, 'speaker', speaker, 'summary', summary,
        'entities', entities, 'tags', tags, 'metadata', metadata,
        'supersedes', supersedes, 'derived_from', derived_from,
        'origin', origin, 'classification', classification, 'allow_truncation_marker', allow_truncation_marker
    ))), embedding, result, ticket);
    result := (result #> '{memories,0}') || (result - 'memories');
END
$$;

COMMENT ON PROCEDURE amber.save IS 'Saves one memory, as a bound login role. The result has its id, label and receipt.';
GRANT EXECUTE ON PROCEDURE amber.save TO amber_client;
