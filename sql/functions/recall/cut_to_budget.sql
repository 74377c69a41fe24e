-- Cuts the last hit's text to what is left of the budget, around the query's longest word that it has.
CREATE OR REPLACE FUNCTION cut_to_budget(p_hits jsonb, p_question text, p_budget integer) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    v_text constant text := p_hits #>> '{-1,text}';
    v_folded constant text := lower(v_text COLLATE pg_c_utf8);
    v_room constant integer := p_budget + length(v_text)
        - (SELECT sum(length(hit ->> 'text')) FROM jsonb_array_elements(p_hits) hit);
    v_match integer;
BEGIN
    IF v_text IS NULL OR length(v_text) <= v_room THEN
        RETURN p_hits;
    END IF;
    SELECT strpos(v_folded, word) INTO v_match FROM unnest((words_of(p_question))[:50]) word
    WHERE stem_of(word) IS NOT NULL AND strpos(v_folded, word) > 0 ORDER BY length(word) DESC LIMIT 1;
    RETURN jsonb_set(p_hits, '{-1}', p_hits -> -1 || jsonb_build_object(
        'truncated', true,
        'text', substr(v_text,
            greatest(1, least(coalesce(v_match, 1) - v_room / 2, length(v_text) - v_room + 1)), v_room)));
END
$$;
