-- The table card as the ledger says that it should be. Revisions order a card's changes, whatever the clock did.
CREATE OR REPLACE FUNCTION replayed_cards(p_tenant text) RETURNS SETOF card
LANGUAGE sql STABLE AS $$
    WITH act AS MATERIALIZED (
        SELECT e.id, e.decided_at, e.identity, e.operation, e.body::jsonb || a.fields::jsonb AS args,
            (e.verdict::jsonb #>> '{effect,card}')::uuid AS card,
            (e.verdict::jsonb #>> '{effect,revision}')::integer AS revision
        FROM attachment a JOIN entry e ON e.tenant = a.tenant AND e.id = a.entry
        WHERE a.tenant = p_tenant AND e.operation IN ('create_card', 'file_card', 'delete_card')
    ), changed AS (
        SELECT card, max(revision) AS revision, bool_or(operation = 'delete_card') AS deleted,
            (array_agg(args -> 'listed' ORDER BY revision DESC) FILTER (WHERE args -> 'listed' <> 'null'))[1] AS listed,
            (array_agg(args -> 'filing_tags' ORDER BY revision DESC) FILTER (WHERE args -> 'filing_tags' <> 'null'))[1]
                AS tags
        FROM act GROUP BY card
    )
    SELECT c.created_at, c.id, coalesce(changed.revision, c.revision), coalesce(changed.listed::boolean, c.listed),
        coalesce(changed.deleted, c.deleted), c.tenant, c.author, c.key,
        coalesce(one_line(changed.tags), c.filing_tags), c.sources, c.face, c.body
    FROM act CROSS JOIN new_card(p_tenant, act.id, act.decided_at, act.identity, act.args -> 'card') c
    LEFT JOIN changed ON changed.card = act.id
    WHERE act.operation = 'create_card'
$$;
