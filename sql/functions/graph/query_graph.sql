CREATE OR REPLACE PROCEDURE amber.query_graph(
    plan jsonb, params jsonb DEFAULT null, space text DEFAULT null, link_id uuid DEFAULT null,
    budget integer DEFAULT null, embedding real[] DEFAULT null, INOUT result jsonb DEFAULT null,
    INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('query_graph', jsonb_build_object(
        'plan', plan, 'params', params, 'spaces', nullif(ARRAY[space], '{NULL}'), 'link', link_id, 'budget', budget
    ), embedding, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.query_graph IS
'Runs a graph plan, at home or across a link. amber graph plan QUERY prints the plan for a query.';
GRANT EXECUTE ON PROCEDURE amber.query_graph TO amber_client;
