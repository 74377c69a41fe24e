-- Sets aside in amber_here, under its own name, each function that must run where its tenant lives, and leaves a
-- relay in its place: every public definer whose first argument is one tenant, and the crossings, by which code that
-- runs for one tenant, or for all, reaches another.
DO $$
DECLARE
    -- Each crossing, with the tenant that it goes to.
    v_crossings constant jsonb := $json${
        "count_stranger": "'_brain'",
        "tenants": "'_brain'",
        "submit_held": "p_tenant",
        "ask_partner": "p_tenant",
        "lent_scope": "p_tenant",
        "aliases_in": "(p_scope).tenant",
        "event_properties_in": "(p_scope).tenant",
        "events_in": "(p_scope).tenant",
        "listed_cards": "p_tenant",
        "nearest_in": "(p_scope).tenant",
        "newest_in": "(p_scope).tenant",
        "search_memories": "(p_scope).tenant",
        "shown_card": "p_tenant",
        "sightings_in": "(p_scope).tenant",
        "spellings_in": "(p_scope).tenant",
        "tagged_in": "(p_scope).tenant",
        "thread_neighbours_in": "(p_scope).tenant",
        "vectors_in": "(p_scope).tenant",
        "weight_chains": "p_tenant"
    }$json$;
    -- The ways into the gate, with the notes that they send along.
    v_gates constant jsonb := jsonb_build_object(
        'submit', $notes$CASE WHEN strpos(envelope, '"/v1/open_tenant"') > 0
            THEN jsonb_build_object('announced', is_announced(tenant)) ELSE '{}' END$notes$,
        'submit_as_role', $notes$'{}'$notes$);
    -- These are only set aside: citus/functions has what takes their place.
    v_replaced constant name[] := '{card_tenants,decide,is_announced}';
    v_function record;
    v_query text;
    v_relay text;
BEGIN
    FOR v_function IN
        SELECT p.oid, p.proname AS name, p.pronamespace::regnamespace AS schema, p.prosecdef, p.provolatile,
            p.prorettype::regtype AS type, coalesce(v_crossings ->> p.proname, 'tenant') AS tenant, fields.*
        FROM pg_proc p, LATERAL (
            SELECT string_agg(format('%%L::%s', type::regtype), ', ' ORDER BY n) FILTER (WHERE mode = 'i') AS slots,
                string_agg(', $' || n, '' ORDER BY n) FILTER (WHERE mode = 'i') AS inputs,
                string_agg(format('%I %s', name, type::regtype), ', ' ORDER BY n) FILTER (WHERE mode <> 'i') AS columns
            FROM unnest(coalesce(p.proallargtypes, p.proargtypes::oid[]), p.proargnames, p.proargmodes)
                WITH ORDINALITY argument (type, name, declared, n), coalesce(declared, 'i') mode
        ) fields
        WHERE p.pronamespace IN ('amber'::regnamespace, 'amber_core'::regnamespace) AND (
            v_crossings ? p.proname OR p.proname = ANY (v_replaced)
            OR p.prosecdef AND pg_get_function_arguments(p.oid) ~ '^tenant text')
    LOOP
        EXECUTE regexp_replace(
            replace(pg_get_functiondef(v_function.oid), ' SECURITY DEFINER', ''),
            'FUNCTION \w+\.', 'FUNCTION amber_here.');
        CONTINUE WHEN v_function.name = ANY (v_replaced);

        v_query := format('format(%L%s)', format(
            CASE WHEN v_function.columns IS NULL THEN 'SELECT amber_here.%I(%s)::text'
                ELSE 'SELECT to_json(r)::text FROM (SELECT * FROM amber_here.%I(%s)) r'
            END, v_function.name, v_function.slots), v_function.inputs);
        v_relay := format('relay(%s, %s, %L, %s)', v_function.tenant, v_query,
            CASE
                WHEN v_gates ? v_function.name THEN 'request'
                -- All that redeem writes is to spend a ticket, which would otherwise expire.
                WHEN v_function.provolatile = 'v' AND v_function.name <> 'redeem' THEN 'write'
                ELSE 'read'
            END, coalesce(v_gates ->> v_function.name, $notes$'{}'$notes$));
        EXECUTE format(
            'CREATE OR REPLACE FUNCTION %s.%I(%s) RETURNS %s LANGUAGE sql SECURITY %s AS %L',
            v_function.schema, v_function.name, pg_get_function_arguments(v_function.oid),
            pg_get_function_result(v_function.oid), CASE WHEN v_function.prosecdef THEN 'DEFINER' ELSE 'INVOKER' END,
            CASE WHEN v_function.columns IS NULL THEN format('SELECT sent::%s FROM %s sent', v_function.type, v_relay)
                ELSE format('SELECT r.* FROM %s sent, json_to_record(sent::json) r (%s)', v_relay, v_function.columns)
            END);
    END LOOP;
END
$$;
