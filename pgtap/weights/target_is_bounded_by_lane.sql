SELECT plan(8);

CREATE FUNCTION tap.target(p_votes jsonb, p_distrusted jsonb DEFAULT null) RETURNS integer
LANGUAGE sql AS $$
    DELETE FROM vote WHERE tenant = 'default';
    INSERT INTO vote (tenant, memory, n, entry, receipt, at, signer, value, external)
    SELECT 'default', uuid_of(sha256('')), row_number() OVER (), gen_random_uuid(), gen_random_uuid(),
        to_timestamp(n), key, sign(value::integer), key = 'web'
    FROM jsonb_each_text(p_votes), generate_series(1, abs(value::integer)) n;
    SELECT target FROM weigh('default', uuid_of(sha256('')), 'writer', 10000, NULL, p_distrusted);
$$;

SELECT is(tap.target('{}'), 1000, 'no evidence leaves the first weight');
SELECT is(tap.target('{"ana": 2}'), 1304, 'two confirmations are too few to consolidate');
SELECT is(tap.target('{"ana": 1000}'), 1550, 'one signer''s praise is capped');
SELECT is(tap.target('{"writer": 1000}'), 1350, 'the writer''s own, lower');
SELECT is(tap.target('{"web": -1000}'), 900, 'an external signer''s say, lower still');
SELECT is(tap.target('{"a": 9, "b": 9, "c": 9, "d": 9, "e": 9}'), 3000, 'five signers reach the top');
SELECT is(tap.target('{"a": -9, "b": -9, "c": -9}'), 100, 'and three the bottom');
SELECT is(tap.target('{"ana": -9}', '{"ana": 2000000}'), 816, 'votes stop counting where distrust begins');
