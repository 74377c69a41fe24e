SELECT plan(12);

SELECT is(array(SELECT name FROM unnest(entities_of(c.text, c.details::jsonb))), c.names::text[], c.behaviour)
FROM (VALUES
    ('Bob drinks green tea', '{}', '{Bob}', 'a name may open a sentence'),
    ('Thanks Mel! Really great. Don''t tell Mel''s dad on Friday.', '{}', '{Mel}', 'ordinary words and dates do not'),
    ('New York hosts the Bank of England', '{}', '{New York,Bank of England}', 'a run is one name'),
    ('Ticket ZX-4471: set max_conn on the iPhone', '{}', '{ZX-4471,max_conn,iPhone}', 'identifiers stand alone'),
    ('我们用PostgreSQL读《三体》', '{}', '{PostgreSQL,三体}', 'unspaced script ends a name'),
    ('Émile met Иван Петров', '{}', '{Émile,Иван Петров}', 'capitals count in any script'),
    (E'Gift to women (film)\nIt is by Curtiz.', '{}', '{Gift to women,Curtiz}', 'a title is taken whole'),
    ('hi Bo', '{"speaker": "ana", "summary": "On Oslo"}', '{ana,Oslo,Bo}', 'so are the speaker and the summary'),
    ('hi', '{"speaker": "User", "entities": null}', '{}', 'but not a role'),
    ('Bob met Eve', '{"entities": ["the  RLS", {"name": "ＲＬＳ"}, " "]}', '{the  RLS}', 'given entities are all')
) c (text, details, names, behaviour);

SELECT is(array_agg(name), '{Bob}', 'a memory is about the name that it opens with')
FROM unnest(entities_of('Bob met Eve', '{}'))
WHERE subject;

SELECT is(cardinality(entities_of(string_agg('see Item' || n, ', '), '{}')), 64, 'a long text gives its first 64')
FROM generate_series(1, 500) n;
