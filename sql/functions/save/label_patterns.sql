-- Keeps what later saves and recalls need to know of this memory, and labels the earlier ones whose pattern it has
-- completed. Returns facts.
CREATE OR REPLACE FUNCTION label_patterns(p_req request, p_draft draft) RETURNS jsonb[]
LANGUAGE plpgsql AS $$
DECLARE
    v_wording constant wording := wording_of(p_req.tenant, p_draft.id, p_draft.text, p_draft.reading);
    v_id uuid;
    v_facts jsonb[] := '{}';
BEGIN
    INSERT INTO wording SELECT v_wording.*;
    IF cardinality(p_draft.baits) > 0 THEN
        INSERT INTO bait SELECT b.* FROM standing s, bait_rows(s, p_draft.baits) b
        WHERE s.tenant = p_req.tenant AND s.id = p_draft.id;
    END IF;
    IF p_draft.origin = 'external' THEN
        INSERT INTO outside_mark (tenant, mark, space, source)
        SELECT DISTINCT p_req.tenant, mark, p_draft.space, p_draft.id FROM marks_of(p_req.secret, p_draft.text, 3);
    END IF;
    IF p_draft.canaries <> '{}' THEN
        v_facts := v_facts || note_canaries(p_req, p_draft.canaries, 'PERSISTED', p_draft.id);
    END IF;
    IF p_draft.lures IS NOT NULL THEN
        FOR v_id IN
            SELECT id FROM standing
            WHERE tenant = p_req.tenant AND id = ANY (p_draft.lures) AND label BETWEEN 'unverified' AND 'poison_suspect'
            ORDER BY id FOR NO KEY UPDATE
        LOOP
            v_facts := v_facts || jsonb_build_object(
                'labels', ARRAY[append_label(p_req, v_id, 'poison_likely', '{lure}')]);
        END LOOP;
    END IF;
    RETURN v_facts;
END
$$;
