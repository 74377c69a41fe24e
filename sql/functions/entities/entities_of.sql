-- A memory's entities. Those that its writer gave are all there are. Otherwise: its title, its speaker unless that is
-- only a role, and the first names in its summary and text, up to 64 in all.
CREATE OR REPLACE FUNCTION entities_of(p_text text, p_details jsonb) RETURNS entity_cue[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_title constant text := title_of(p_text);
    v_speaker constant text := entity_key(p_details ->> 'speaker');
    v_cues entity_cue[] := '{}';
    v_keys text[] := '{""}';
    v_name record;
BEGIN
    IF p_details #> '{entities,0}' IS NOT NULL THEN
        RETURN given_entities(p_details -> 'entities');
    END IF;
    IF entity_key(v_title) <> '' THEN
        v_keys := v_keys || entity_key(v_title);
        v_cues := v_cues || ROW(v_keys[2], v_title, '', true)::entity_cue;
        p_text := substr(p_text, strpos(p_text, E'\n') + 1);
    END IF;
    IF v_speaker <> ALL (v_keys || '{user,assistant,system,tool,human,ai}') THEN
        v_keys := v_keys || v_speaker;
        v_cues := v_cues || ROW(v_speaker, p_details ->> 'speaker', '', false)::entity_cue;
    END IF;
    FOR v_name IN SELECT * FROM names_in(concat_ws(E'\n', p_details ->> 'summary', p_text)) LOOP
        CONTINUE WHEN v_name.entity = ANY (v_keys);
        v_keys := v_keys || v_name.entity;
        v_cues := v_cues || ROW(v_name.entity, v_name.name, '', v_name.subject)::entity_cue;
        EXIT WHEN cardinality(v_cues) = 64;
    END LOOP;
    RETURN v_cues;
END
$$;
