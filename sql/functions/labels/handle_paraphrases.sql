-- The same writer's memories in the space that would share this one's slot.
CREATE OR REPLACE FUNCTION handle_paraphrases(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_id constant uuid := p_req.args ->> 'memory';
    v_scope constant scope := scope_of_memory(p_req, v_id);
    v_writer constant text := (SELECT writer FROM standing WHERE tenant = p_req.tenant AND id = v_id);
    v_words constant bit varying := (SELECT words FROM wording WHERE tenant = p_req.tenant AND memory = v_id);
    v_ids uuid[];
    v_holders integer[];
BEGIN
    v_ids := v_id || ARRAY(
        SELECT s.id FROM readable(v_scope) s, LATERAL (
            SELECT overlap(words, v_words, 12) AS shared FROM wording WHERE tenant = s.tenant AND memory = s.id) w
        WHERE s.writer = v_writer AND s.id <> v_id AND w.shared >= 0.15 ORDER BY w.shared DESC, s.id LIMIT 200);
    v_holders := slot_holders(p_req.tenant, v_ids, 2);
    RETURN disclose(p_req, v_scope, ARRAY(
        SELECT id FROM unnest(v_ids, v_holders) m (id, holder) WHERE holder = v_holders[1] AND id <> v_id));
END
$$;
