CREATE OR REPLACE FUNCTION replayed_nicknames(p_tenant text) RETURNS SETOF nickname
LANGUAGE sql STABLE AS $$
    SELECT DISTINCT ON (2) p_tenant, e.verdict::jsonb #>> '{effect,author}',
        (e.verdict::jsonb #>> '{effect,revision}')::integer, one_line(a.fields::jsonb -> 'nickname') #>> '{}'
    FROM attachment a JOIN entry e ON e.tenant = a.tenant AND e.id = a.entry
    WHERE a.tenant = p_tenant AND e.operation = 'set_nickname'
    ORDER BY 2, 3 DESC
$$;
