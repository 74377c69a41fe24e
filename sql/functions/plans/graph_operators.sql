-- Every operator and function, by the types of its arguments. These templates are all the SQL that a plan can ask for.
CREATE OR REPLACE FUNCTION graph_operators() RETURNS TABLE (op text, args text[], result text, template text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT o, ARRAY[t, t], 'boolean', '(%s ' || o || ' %s)'
    FROM unnest('{=,<>,<,<=,>,>=}'::text[]) o, unnest('{number,text,time}'::text[]) t
    UNION ALL
    SELECT o, ARRAY[t, t], 'boolean', '(%s ' || o || ' %s)'
    FROM unnest('{=,<>}'::text[]) o, unnest('{boolean,list,event,entity,tag}'::text[]) t
    UNION ALL
    SELECT o, ARRAY[t], t, o || '(%s)' FROM unnest('{min,max}'::text[]) o, unnest('{number,text,time}'::text[]) t
    UNION ALL
    SELECT 'collect', ARRAY[t], t || 's',
        $sql$coalesce(jsonb_path_query_array(jsonb_agg(%s), '$[*] ? (@ != null)'), '[]')$sql$
    FROM unnest('{number,text,time,event,entity,tag}'::text[]) t
    UNION ALL
    VALUES
        ('not', '{boolean}'::text[], 'boolean', '(NOT %s)'),
        ('is null', '{any}', 'boolean', '(%s IS NULL)'),
        ('in', '{text,list}', 'boolean', '(%2$s @> to_jsonb(%1$s))'),
        ('in', '{number,list}', 'boolean', '(%2$s @> to_jsonb(%1$s))'),
        ('contains', '{text,text}', 'boolean', '(strpos(%s, %s) > 0)'),
        ('starts with', '{text,text}', 'boolean', 'starts_with(%s, %s)'),
        ('ends with', '{text,text}', 'boolean', 'starts_with(reverse(%s), reverse(%s))'),
        ('+', '{number,number}', 'number', '(%s + %s)'),
        ('-', '{number,number}', 'number', '(%s - %s)'),
        ('*', '{number,number}', 'number', 'trim_scale(round(%s * %s, 9))'),
        ('/', '{number,number}', 'number', 'trim_scale(round(%s / nullif(%s, 0), 9))'),
        ('size', '{list}', 'number', 'jsonb_array_length(%s)::numeric'),
        ('size', '{text}', 'number', 'length(%s)::numeric'),
        ('tolower', '{text}', 'text', '(lower((%s) COLLATE pg_c_utf8) COLLATE "C")'),
        ('toupper', '{text}', 'text', '(upper((%s) COLLATE pg_c_utf8) COLLATE "C")'),
        ('cos', '{event,event}', 'number', 'cos_%s_%s'),
        ('count', '{}', 'number', 'count(*)'),
        ('count', '{any}', 'number', 'count(%s)'),
        ('sum', '{number}', 'number', 'coalesce(sum(%s), 0)'),
        ('avg', '{number}', 'number', 'trim_scale(round(avg(%s), 9))')
$$;
