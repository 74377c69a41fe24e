-- What the projections against poison should hold, from the evidence: each row as JSON, under its table's name.
CREATE OR REPLACE FUNCTION replay_poison(p_tenant text) RETURNS TABLE (projection text, expected jsonb)
LANGUAGE sql STABLE AS $$
    WITH accepted AS NOT MATERIALIZED (
        SELECT e.*, e.verdict::jsonb -> 'effect' AS effect FROM entry e WHERE tenant = p_tenant AND refusal IS NULL
    )

    SELECT r.* FROM standing s JOIN memory m USING (tenant, id), replay_wording(s, m.text) r WHERE tenant = p_tenant
    UNION ALL
    SELECT 'outside_mark', to_jsonb(ROW(id, p_tenant, substr(marks, n, 8), '')::outside_mark)
    FROM accepted, decrypt_iv(unhex(effect ->> 'marks'), marks_key(p_tenant), uuid_send(id), 'aes') marks,
        generate_series(1, length(marks), 8) n
    WHERE verdict LIKE '%"marks"%'
    UNION ALL
    SELECT 'canary_event', to_jsonb(ROW(
        id, row_number() OVER (PARTITION BY id, fact ->> 'canary' ORDER BY n), fact ->> 'memory', p_tenant,
        fact ->> 'canary', fact ->> 'boundary')::canary_event)
    FROM accepted, jsonb_array_elements(effect -> 'canaries') WITH ORDINALITY f (fact, n)
    WHERE verdict LIKE '%"canaries"%'
    UNION ALL
    (SELECT DISTINCT ON (e.identity, s.id)
        'shown', to_jsonb(ROW(copy_key(m.text), s.id, e.id, p_tenant, e.identity)::shown)
    FROM accepted e
    JOIN entry g ON g.tenant = p_tenant AND g.id = (e.verdict::jsonb ->> 'grant')::uuid
    CROSS JOIN jsonb_array_elements(e.effect -> 'hits') hit
    JOIN standing s ON s.tenant = p_tenant AND s.id = (hit ->> 0)::uuid
    JOIN memory m ON m.tenant = p_tenant AND m.id = s.id
    WHERE e.verdict LIKE '%"hits"%' AND could_gain((g.body::jsonb #>> '{grant,origin}')::origin, s.origin, s.class)
    ORDER BY e.identity, s.id, e.decided_at)
    UNION ALL
    (SELECT DISTINCT ON (name) 'distrust', to_jsonb(ROW(since, id, p_tenant, name)::distrust) FROM (
        SELECT id, decided_at, body::jsonb ->> 'identity' AS name,
            coalesce(body::jsonb ->> 'since', '-infinity')::timestamptz AS since
        FROM accepted WHERE operation = 'distrust') d
    ORDER BY name, since, decided_at)
    UNION ALL
    (SELECT DISTINCT ON (identity, effect ->> 'name')
        'secret', (effect - 'replaced') || jsonb_build_object('tenant', p_tenant, 'identity', identity)
    FROM accepted WHERE operation IN ('store_secret', 'rotate_secret', 'revoke_secret')
    ORDER BY identity, effect ->> 'name', effect -> 'version' DESC, effect -> 'revoked' DESC)
$$;
