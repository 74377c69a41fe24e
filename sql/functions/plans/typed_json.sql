-- SQL that reads a jsonb expression as one of the language's types.
CREATE OR REPLACE FUNCTION typed_json(p_sql text, p_type text) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT format(CASE p_type
        WHEN 'list' THEN $sql$nullif(%s, 'null')$sql$
        WHEN 'number' THEN $sql$(%s #>> '{}')::numeric$sql$
        WHEN 'boolean' THEN $sql$(%s #>> '{}')::boolean$sql$
        WHEN 'time' THEN $sql$(%s #>> '{}')::timestamptz$sql$
        ELSE $sql$((%s #>> '{}') COLLATE "C")$sql$
    END, p_sql)
$$;
