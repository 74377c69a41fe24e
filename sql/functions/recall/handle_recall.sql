CREATE OR REPLACE FUNCTION handle_recall(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_scope constant scope := scope_for(p_req, texts(p_req.args -> 'spaces'));
    v_words constant tsquery := replace(plainto_tsquery('english', p_req.args ->> 'query')::text, '&', '|');
    v_ids uuid[];
    v_scores float8[];
BEGIN
    SELECT array_agg(id), array_agg(score) INTO v_ids, v_scores FROM (
        SELECT s.id, (10 * ts_rank(to_tsvector('english', m.text), v_words) + coalesce((
            SELECT max(-(p.vector <#> p_req.vector)) FROM passage p
            WHERE p.tenant = s.tenant AND p.memory = s.id AND p.entry = s.embedding), 0)) * s.weight / 1000 AS score
        FROM readable(v_scope) s JOIN memory m ON m.tenant = s.tenant AND m.id = s.id
        WHERE s.successor IS NULL
        ORDER BY score DESC LIMIT (p_req.args ->> 'k')::integer) ranked;
    RETURN disclose(p_req, v_scope, v_ids, v_scores);
END
$$;
