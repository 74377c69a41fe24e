-- Everything that the index holds about one memory: a pure function of its text, its details and its time.
CREATE OR REPLACE FUNCTION cue_of(p_memory standing, p_details jsonb, p_text text) RETURNS cue
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_text constant text := concat_ws(E'\n', p_details ->> 'summary', p_text);
    v_words constant text[] := words_of(v_text);
    v_speaker constant text[] := words_of(p_details ->> 'speaker');
    v_named text[];
    v_cue cue;
BEGIN
    IF p_details ? 'entities' THEN
        SELECT words_of(string_agg(coalesce(entity ->> 'name', entity #>> '{}'), ' ')) INTO v_named
        FROM jsonb_path_query(p_details, '$.entities[*]') entity;
    END IF;
    SELECT format('{%s}/1000000000', string_agg(id || ':' || occurrences, ',')), coalesce(sum(occurrences), 0)
    INTO v_cue.terms, v_cue.length
    FROM (
        SELECT term_id(term) AS id, count(*) AS occurrences
        FROM (
            SELECT term FROM terms_of(v_words || v_speaker || v_named)
            UNION ALL SELECT term FROM identifiers_in(v_text)
            OFFSET 0) found
        WHERE term IS NOT NULL
        GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 16000  -- all that a sparse vector holds
    ) counted;

    v_cue.tenant := p_memory.tenant;
    v_cue.space := p_memory.space;
    v_cue.class := p_memory.class;
    v_cue.memory := p_memory.id;
    v_cue.speaker := term_id(stem_of(CASE
        WHEN v_speaker[1] IN ('dr', 'mr', 'mrs', 'ms', 'prof', 'the') THEN v_speaker[2]
        WHEN v_speaker[1] COLLATE pg_c_utf8 ~ unspaced_run() THEN left(v_speaker[1], 2)
        ELSE v_speaker[1]
    END));
    v_cue.asks := strpos(p_text, '?') > 0 OR strpos(p_text, '？') > 0;
    v_cue.instructs := instructs(v_text, v_words);
    v_cue.revises := tells_of_change(v_words);
    v_cue.substance := CASE WHEN p_memory.thread IS NULL THEN 0 ELSE substance_of(p_text, v_words, v_cue.length) END;
    v_cue.days := days_in(v_words, (p_memory.at AT TIME ZONE 'UTC')::date);
    RETURN v_cue;
END
$$;
