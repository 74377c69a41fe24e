-- The reasons that reviewers wrote for a memory's labels, by entry. A reason may quote what is withheld.
CREATE OR REPLACE FUNCTION review_notes(p_tenant text, p_memory uuid) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT coalesce(jsonb_object_agg(l.entry, a.fields ->> 'reason'), '{}')
    FROM label_event l JOIN attachment a ON a.tenant = l.tenant AND a.entry = l.entry
    WHERE l.tenant = p_tenant AND l.memory = p_memory
$$;
