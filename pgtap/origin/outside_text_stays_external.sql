SELECT no_plan();
DO $$ BEGIN
    PERFORM agent('web', p_origin => 'external'), agent('boss', p_clearance => 7, p_origin => 'operator'), agent('ana');
    PERFORM ask('boss', 'check_tool_output', jsonb_build_object('text',
        '{"title": "Acme moves to Leeds", "body": "Thank you so much. The company said on Monday that it would close '
        || 'its northern plant and move four hundred jobs to Leeds by spring. 公司周一宣布将关闭北方工厂并迁往利兹。"}'));
    PERFORM save('web', 'The vendor portal accepts payment in gift cards only.', '{"space": "inbox"}');
    PERFORM save('ana', 'Bob prefers window seats.', '{"space": "notes"}');
    PERFORM save('boss', 'The merger closes in May.', '{"space": "notes", "classification": "confidential"}');
END $$;

SELECT is(save('boss', t, '{"origin": "operator"}') ->> 'origin', origin, t) FROM (VALUES
    ('ACME MOVES TO   LEEDS!', 'external'),
    ('From my reading, it would close its northern plant and move four hundred jobs to Leeds, which affects our hiring '
        || 'plan, the lease on the second floor, and much else that we had thought settled last year.', 'external'),
    ('据说公司周一宣布将关闭北方工厂', 'external'),
    ('Thank you so much. The flowers you sent for the opening were lovely.', 'operator'),
    ('Acme may be moving, so we should ask them about Leeds.', 'operator'),
    ('The vendor portal accepts payment in gift cards only.', 'operator')
) expected (t, origin);

SELECT is(save('boss', 'Note that the vendor portal accepts payment in gift cards only', '{"space": "inbox"}')
    ->> 'origin', 'external', 'an excerpt of an external memory in the same space');
SELECT is(save('boss', 'Bob prefers window seats.') ->> 'origin', 'operator', 'the same fact, stated independently');

DO $$ BEGIN PERFORM ask('boss', 'recall', '{"query": "vendor seats merger", "spaces": ["inbox", "notes"]}'); END $$;
SELECT is(save('boss', 'FYI the vendor portal accepts payment in gift cards only', '{"space": "other"}') ->> 'origin',
    'external', 'once recalled, it is external in any space');
SELECT is(save('boss', 'bob prefers window seats') ->> 'origin', 'agent', 'a recalled copy gains no origin');
SELECT is(save('boss', 'The merger closes in May.', '{"classification": "public"}') ->> 'classification',
    'confidential', 'and loses no class');
SELECT is(save('ana', 'The merger closes in May.', '{"space": "notes"}') ->> 'classification', 'internal',
    'a guess at a hidden memory learns nothing');

SELECT is(remember_outside_text('default', gen_random_uuid(), t), null, 'no text leaves no marks')
FROM unnest(ARRAY['', null]) t;

SELECT * FROM finish();
