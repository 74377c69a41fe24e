-- Hands out memories in this order, with a receipt. Each one's content and label are checked against its seal;
-- a damaged one is left out and reported. The extras, if any, are merged into the hits.
CREATE OR REPLACE FUNCTION disclose(
    p_req request, p_scope scope, p_ids uuid[], p_scores double precision[] DEFAULT null, p_extras jsonb[] DEFAULT null
) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_secret constant bytea :=
        CASE p_scope.tenant WHEN p_req.tenant THEN p_req.secret ELSE tenant_secret(p_scope.tenant) END;
    v_found record;
    v_score bigint;
    v_hits jsonb[] := '{}';
    v_facts jsonb[] := '{}';
    v_digests text[] := '{}';
    v_damaged uuid[];
    v_current uuid;
    v_ends jsonb := '{}';  -- current versions found so far, or each version of a long line would walk all of it
    v_leaves bytea[] := ARRAY[decision_leaf(p_req.hash, (p_req.caller).grant_entry, p_req.policy_entry)];
BEGIN
    FOR v_found IN
        SELECT wanted.n, wanted.id::text, (s).successor, s AS standing, m.details, m.text,
            digest_of('attachment', content_attachment(m.salt, m.details, m.text)) AS digest
        FROM unnest(p_ids) WITH ORDINALITY wanted (id, n)
        CROSS JOIN LATERAL (SELECT s FROM standing s WHERE tenant = p_scope.tenant AND id = wanted.id OFFSET 0) live
        LEFT JOIN LATERAL (SELECT * FROM memory WHERE tenant = p_scope.tenant AND id = wanted.id OFFSET 0) m ON true
        WHERE in_scope(p_scope, s)
    LOOP
        IF (v_found.standing).seal IS DISTINCT FROM
            seal_of(v_secret, (v_found.standing).id, v_found.digest, (v_found.standing).label) THEN
            v_damaged := v_damaged || (v_found.standing).id;
            CONTINUE;
        END IF;
        v_current := NULL;
        IF v_found.successor IS NOT NULL THEN
            v_current := coalesce(
                (v_ends ->> v_found.successor::text)::uuid, nullif(v_ends ->> v_found.id, v_found.id)::uuid,
                current_version(p_scope, v_found.successor));
            v_ends := v_ends || jsonb_build_object(v_found.id, v_current, v_found.successor, v_current);
        END IF;
        v_score := coalesce(round(p_scores[v_found.n] * 10000), 0);
        v_hits := v_hits || (
            describe_memory(p_req.caller, v_found.standing, v_found.details::jsonb, v_found.text, v_current)
            || jsonb_build_object('score', v_score / 10000::float8) || coalesce(p_extras[v_found.n], '{}'));
        v_facts := v_facts || jsonb_build_array((v_found.standing).id, v_score);
        v_digests := v_digests || hex(v_found.digest);
        v_leaves := v_leaves || hit_leaf(cardinality(v_hits), (v_found.standing).id, v_found.digest, v_score);
    END LOOP;
    RETURN ROW(
        jsonb_build_object('hits', v_facts, 'root', hex(merkle_root(v_leaves)), 'damaged', v_damaged),
        jsonb_build_object(
            'hits', v_hits, 'damaged', coalesce(v_damaged, '{}'), 'receipt', jsonb_build_object('digests', v_digests))
    )::reply;
END
$$;
