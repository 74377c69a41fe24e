-- Takes an identity's votes out of every weight and withholds its memories, a slice at a time: the same request again
-- does the next. What another reviewer has cleared stays clear.
CREATE OR REPLACE FUNCTION handle_distrust(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_slice constant integer := 2000;
    v_name constant text := p_req.args ->> 'identity';
    v_since constant timestamptz := coalesce(p_req.args ->> 'since', '-infinity');
    v_id uuid;
    v_facts jsonb[] := '{}';
BEGIN
    IF v_name IN ('master', 'notary', 'housekeeper') THEN
        PERFORM refuse('reserved_name', v_name);
    ELSIF NOT EXISTS (SELECT FROM identity WHERE tenant = p_req.tenant AND name = v_name) THEN
        PERFORM refuse('not_enrolled', v_name);
    END IF;
    IF NOT EXISTS (SELECT FROM distrust WHERE tenant = p_req.tenant AND identity = v_name AND since <= v_since) THEN
        PERFORM exclude_requests(p_req.tenant, 'notary');
        INSERT INTO distrust AS d (tenant, identity, since, entry) VALUES (p_req.tenant, v_name, v_since, p_req.entry)
        ON CONFLICT (tenant, identity) DO UPDATE SET since = excluded.since, entry = excluded.entry
        WHERE excluded.since < d.since;
        PERFORM reconsider_votes(p_req.tenant, v_name);
    END IF;

    FOR v_id IN
        SELECT s.id FROM standing s
        WHERE s.tenant = p_req.tenant AND s.writer = v_name AND s.saved_at >= v_since AND s.label < 'poison_likely'
            AND (s.label >= 'unverified' OR v_name = (
                SELECT e.identity FROM label_event l JOIN entry e ON e.tenant = l.tenant AND e.id = l.entry
                WHERE l.tenant = s.tenant AND l.memory = s.id ORDER BY l.n DESC LIMIT 1))
        LIMIT v_slice FOR NO KEY UPDATE OF s
    LOOP
        v_facts := v_facts || append_label(p_req, v_id, 'poison_likely', '{distrusted_writer}');
    END LOOP;
    RETURN ROW(jsonb_build_object('labels', v_facts, 'done', cardinality(v_facts) < v_slice), null)::reply;
END
$$;
