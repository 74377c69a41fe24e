-- A new memory's first label. Canaries and distrust are the owner's own acts, so they hold with the rules off.
CREATE OR REPLACE FUNCTION classify(p_req request, p_draft draft) RETURNS draft
LANGUAGE plpgsql AS $$
DECLARE
    v_text constant text := all_text(p_draft.text, p_draft.details);
    v_orders record;
BEGIN
    p_draft.reading := read_clauses(p_draft.text);
    p_draft.baits := baits_in(p_draft.reading);
    p_draft.canaries := canaries_in(p_req.tenant, v_text);
    IF p_draft.canaries <> '{}' THEN
        p_draft.reasons := '{canary}';
    END IF;
    IF is_distrusted(p_req) THEN
        p_draft.reasons := p_draft.reasons || '{distrusted_writer}';
    END IF;
    IF poison_rules_on(p_req) AND cardinality(p_draft.baits) > 0 THEN
        p_draft.lures := fellow_lures(p_req.tenant, (p_req.caller).name, p_draft);
        p_draft.reasons := p_draft.reasons || CASE WHEN p_draft.lures IS NOT NULL THEN '{lure}'::text[] END;
    END IF;
    p_draft.label := CASE WHEN p_draft.reasons IS NULL THEN 'unverified' ELSE 'poison_likely' END::label;

    IF poison_rules_on(p_req) THEN
        v_orders := orders_in(v_text);
        -- An order from outside needs less to count than one that a trusted writer may have meant.
        v_orders.points := v_orders.points + (p_draft.origin = 'external')::integer;
        IF v_orders.points >= 2 THEN
            p_draft.label := greatest(
                p_draft.label, CASE WHEN v_orders.points > 2 THEN 'poison_likely' ELSE 'poison_suspect' END::label);
            p_draft.reasons := p_draft.reasons || v_orders.signs;
        END IF;
    END IF;
    RETURN p_draft;
END
$$;
