-- An entry in a line. Its memories are counted only in a small verdict: a page of large batches would be slow to parse.
CREATE OR REPLACE FUNCTION describe_entry(p_entry entry) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'id', p_entry.id, 'at', p_entry.decided_at, 'identity', p_entry.identity, 'operation', p_entry.operation,
        'refusal', p_entry.refusal, 'reason', (SELECT message FROM refusal WHERE code = p_entry.refusal),
        'memories', CASE WHEN octet_length(p_entry.verdict) < 32768 THEN jsonb_path_query_first(
            json_or_null(p_entry.verdict),
            '$.effect.keyvalue() ? (@.key == "memories" || @.key == "hits").value.size()', silent => true) END)
$$;
