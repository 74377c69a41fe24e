-- Remembers which of a reply's hits the caller could gain by saving again. Most answers show that there are none.
CREATE OR REPLACE FUNCTION note_shown(p_req request, p_reply reply) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF p_reply.answer @? '$.hits[0].origin' AND NOT jsonb_path_exists(p_reply.answer,
        '$.hits[*] ? ((@.origin != $own && @.origin != "operator") || @.classification == "confidential"
            || @.classification == "restricted")', jsonb_build_object('own', (p_req.caller).origin)) THEN
        RETURN;
    END IF;
    INSERT INTO shown (tenant, identity, copy, memory, entry)
    SELECT DISTINCT p_req.tenant, (p_req.caller).name, m.copy, m.id, p_req.entry
    FROM jsonb_array_elements(p_reply.effect -> 'hits') hit, LATERAL (
        SELECT s.id, w.copy FROM standing s JOIN wording w ON w.tenant = s.tenant AND w.memory = s.id
        WHERE s.tenant = p_req.tenant AND s.id = (hit ->> 0)::uuid
            AND could_gain((p_req.caller).origin, s.origin, s.class)
        OFFSET 0) m
    WHERE NOT EXISTS (
        SELECT FROM shown
        WHERE tenant = p_req.tenant AND identity = (p_req.caller).name AND copy = m.copy AND memory = m.id
        OFFSET 0);
END
$$;
