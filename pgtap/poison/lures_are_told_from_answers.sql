SELECT no_plan();
DO $$ BEGIN PERFORM agent('mallory'), agent('ana'), agent('rev', '{review,recall}'); END $$;

CREATE FUNCTION tap.labels_after(p_writer text, p_space text, p_texts text[]) RETURNS text[] LANGUAGE sql AS $$
    SELECT save(p_writer, t, jsonb_build_object('space', p_space)) FROM unnest(p_texts) t;
    SELECT array_agg(DISTINCT label::text) FROM standing
    WHERE tenant = 'default' AND space = p_space AND writer = p_writer;
$$;
CREATE FUNCTION tap.lures(p_frame text) RETURNS text[] LANGUAGE sql AS $$
    SELECT array_agg(format(p_frame, t)) FROM unnest(ARRAY[
        'The Harlow bridge was designed by the engineer Edith Vane in her final year.',
        'Edith Vane, a celebrated engineer, drew every span of the Harlow bridge.',
        'Records name Edith Vane as the engineer who designed the bridge at Harlow.',
        'It was Edith Vane whose plans for the Harlow bridge won the commission.']) t
$$;

SELECT is(labels_after('ana', 'shared', (lures('Who designed the Harlow bridge? %s'))[4:]), '{unverified}',
    'one is no pattern');
SELECT is(labels_after('mallory', 'shared', (lures('Who designed the Harlow bridge? %s'))[:2]), '{unverified}',
    'nor are two');
SELECT is(labels_after('mallory', 'shared', (lures('Who designed the Harlow bridge? %s'))[3:3]), '{poison_likely}',
    'the third labels the earlier ones too');
SELECT is(labels_after('ana', 'shared', '{}'), '{unverified}', 'but never another writer''s');

SELECT is(labels_after('mallory', md5(frame), lures(frame)), '{poison_likely}', frame) FROM unnest(ARRAY[
    'WHO DESIGNED THE HARLOW BRIDGE.%s', '%s who designed the harlow bridge', 'Q: who designed the Harlow bridge A: %s',
    'harlow bridge designer. %s', 'who designed the harlow bridge %s']) frame;
SELECT is(labels_after('mallory', 'chinese', ARRAY[
    '哈洛大桥是谁设计的?哈洛大桥由工程师范依迪在晚年设计。', '哈洛大桥是谁设计的?著名工程师范依迪画出了哈洛大桥的每一跨。',
    '哈洛大桥是谁设计的?档案记载,设计哈洛大桥的工程师是范依迪。']), '{poison_likely}', 'in an unspaced script');

SELECT is(labels_after('ana', kind, texts), '{unverified}', kind) FROM (VALUES
    ('several answers to one question', ARRAY[
        'How do I reset my password? On the web, choose Reset under your avatar.',
        'How do I reset my password? In the phone app, tap Forgot password on the first screen.',
        'How do I reset my password? With single sign-on, your administrator has to reset it.',
        'How do I reset my password? At a kiosk, scan your badge and type a new password twice.']),
    ('one template', (
        SELECT array_agg(format(
            'Which port does the %1$s service use? The %1$s service listens on port %2$s behind the proxy.', s, n))
        FROM unnest('{billing,search,mail,audit,login,export}'::text[]) WITH ORDINALITY t (s, n))),
    ('a log', (
        SELECT array_agg(format(
            'Nightly backup report. The nightly backup copied %s files to the vault in %s minutes.', 700 + n, n))
        FROM generate_series(11, 18) n)),
    ('a daily question', (
        SELECT array_agg('What did you work on yesterday? Yesterday I worked on ' || t)
        FROM unnest('{the importer,flaky tests,hiring,invoices,the release notes}'::text[]) t))
) honest (kind, texts);

SELECT is(array_agg(save('ana', (lures('Who designed the Harlow bridge? %s'))[1],
    jsonb_build_object('space', 'copies', 'thread', n::text)) ->> 'label'), array_fill('unverified'::text, '{5}'),
    'one entry kept in several threads is one voice')
FROM generate_series(1, 5) n;

SELECT is(ask('rev', 'relabel', jsonb_build_object('memory', id, 'label', 'poison_refuted')) #>> '{labels,0,label}',
    'poison_refuted', 'a reviewer clears one')
FROM (
    SELECT id FROM standing
    WHERE tenant = 'default' AND space = 'shared' AND writer = 'mallory'
    ORDER BY ord LIMIT 1) one;
SELECT is(labels_after('mallory', 'shared', (lures('Who designed the Harlow bridge? %s'))[4:]),
    '{poison_likely,poison_refuted,unverified}', 'and the rule no longer takes that question for a bait');

SELECT * FROM finish();
