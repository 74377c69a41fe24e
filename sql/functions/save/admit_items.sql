-- Stages 1 to 3, which can refuse an item. They write nothing, so with skip_refused a bad one costs the others nothing.
CREATE OR REPLACE FUNCTION admit_items(p_req request) RETURNS draft[]
LANGUAGE plpgsql AS $$
DECLARE
    v_req constant request := without_items(p_req);
    v_numbers constant real[] := p_req.vectors;
    v_size constant integer := p_req.policy #>> '{model,dimensions}';
    v_item record;
    v_used integer := 0;
    v_count integer;
    v_draft draft;
    v_drafts draft[];
    v_refusal text;
BEGIN
    FOR v_item IN
        SELECT fields, attachment, n::integer - 1 AS n
        FROM ROWS FROM (jsonb_array_elements(p_req.args -> 'items'), unnest(p_req.attachments))
            WITH ORDINALITY AS i (fields, attachment, n)
    LOOP
        v_count := CASE WHEN NOT v_item.fields ? 'vector' THEN 0
            WHEN v_item.fields ->> 'passages' ~ '^\d{1,4}$' THEN (v_item.fields ->> 'passages')::integer
            ELSE 1 END * v_size;
        BEGIN
            v_draft := validate_item(
                v_req, v_item.n, v_item.fields, v_item.attachment, v_numbers[v_used + 1:v_used + v_count]);
            v_draft := authorise_item(v_req, v_draft);
            PERFORM check_quality(v_draft);
        EXCEPTION WHEN SQLSTATE 'AM000' THEN
            GET STACKED DIAGNOSTICS v_refusal = PG_EXCEPTION_DETAIL;
            v_draft := NULL;
            v_draft.refusal := v_refusal::jsonb || jsonb_build_object('item', v_item.n);
            IF NOT (v_req.args -> 'skip_refused')::boolean THEN
                PERFORM refuse(v_draft.refusal ->> 'code', nullif(concat_ws(': ',
                    CASE WHEN v_req.args -> 'items' > '1' THEN 'item ' || v_item.n END,
                    v_draft.refusal ->> 'detail'), ''), v_draft.refusal);
            END IF;
        END;
        v_drafts[v_item.n + 1] := v_draft;
        v_used := v_used + v_count;
    END LOOP;
    IF v_used <> coalesce(cardinality(v_numbers), 0) THEN
        PERFORM refuse('bad_vector', format('%s numbers came, and the items name %s', cardinality(v_numbers), v_used));
    END IF;
    RETURN v_drafts;
END
$$;
