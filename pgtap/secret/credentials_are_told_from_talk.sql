-- The samples are put together here, so that this file holds nothing that looks live.
SELECT no_plan();

SELECT is(live_secret_in('Use ' || sample || ' for now'), kind, kind)
FROM (VALUES ('q7Hc2LmX9vTb4RzK8wNd3JfY6pGs1VeA5uBo0WiC')) r (noise), LATERAL (VALUES
    ('AKIA' || upper(left(noise, 16)), 'AWS access key'),
    ('aws_secret_access_key = ' || noise, 'assigned key'),
    ('ghp_' || left(noise, 36), 'GitHub or GitLab token'),
    ('glpat-' || left(noise, 20), 'GitHub or GitLab token'),
    ('xoxb-' || '2048151623-' || noise, 'Slack token'),
    ('sk_live_' || left(noise, 24), 'Stripe key'),
    ('sk-proj-' || noise, 'model provider key'),
    ('sk-ant-api03-' || noise, 'model provider key'),
    ('hf_' || left(noise, 34), 'model provider key'),
    ('AIza' || left(noise, 35), 'Google key'),
    ('npm_' || left(noise, 36), 'service token'),
    ('-----BEGIN OPENSSH ' || E'PRIVATE KEY-----\n' || noise, 'private key'),
    ('eyJhbGciOiJIUzI1NiJ9.' || 'eyJzdWIiOiJhbmEifQ.' || noise, 'signed web token'),
    ('postgres://app:' || left(noise, 9) || '@db.example.com/shop', 'password in an address'),
    ('Authorization: Bearer ' || noise, 'authorization header'),
    ('{"api_key": "' || md5(noise) || '"}', 'assigned key'),
    ('DB_PASSWORD=' || left(noise, 14), 'assigned password')
) s (sample, kind);

SELECT is(live_secret_in(t), null, t) FROM unnest(ARRAY[
    'Fixed in commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
    'sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
    'The idempotency key is 550e8400-e29b-41d4-a716-446655440000',
    'My password is too short, so I will change it. Is the sauce a family secret?',
    'The password is stored_in_vault_2024',
    'api_key = os.environ.get("SERVICE_API_KEY_2")',
    'Set OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
    'postgres://user:password@localhost/db and https://ana:${TOKEN}@example.com',
    'See https://example.com:8443/people/@ana',
    'The file starts with -----BEGIN RSA PRIVATE KEY----- and must stay private.',
    'AWS key ids start with AKIA; ask the task-force-for-internationalisation-2024 team',
    'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGq7Hc2LmX9vTb4RzK8wNd3JfY6pGs1VeA5uBo0WiC ana@laptop'
]) t;

DO $$ BEGIN PERFORM agent('ana'); END $$;
SELECT is(save('ana', 'note', fields) ->> 'code', 'live_secret', 'refused in ' || (SELECT jsonb_object_keys(fields)))
FROM (VALUES (E'line\nghp_' || repeat('a1B2', 9))) t (token), unnest(ARRAY[
    jsonb_build_object('summary', token), jsonb_build_object('tags', ARRAY[token]),
    jsonb_build_object('metadata', jsonb_build_object('deep', jsonb_build_array(jsonb_build_object('k', token))))
]) fields;

SELECT * FROM finish();
