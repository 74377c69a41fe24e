SELECT plan(6);

-- Past 64 and 128, so that stored subtrees take part; added in uneven steps, as sealing adds them.
DELETE FROM subtree
WHERE tenant = 'default';
DELETE FROM leaf
WHERE tenant = 'default';
INSERT INTO leaf (tenant, index, entry, hash)
SELECT 'default', n, gen_random_uuid(), merkle_leaf(int8send(n)) FROM generate_series(0::bigint, 4199) n;
SELECT store_subtrees('default', 0, 63), store_subtrees('default', 63, 64), store_subtrees('default', 64, 4200);

CREATE TEMP TABLE tree AS
SELECT size, merkle_root(array(SELECT merkle_leaf(int8send(n)) FROM generate_series(0, size - 1) n)) AS root
FROM (SELECT generate_series(1, 17)
UNION
SELECT unnest('{63,64,65,128,191,4095,4096,4097,4200}'::bigint[])) s (size);

CREATE TEMP TABLE inclusion AS
SELECT t.*, i.size - 1 AS index, merkle_leaf(int8send(i.size - 1)) AS leaf,
    inclusion_path('default', i.size - 1, t.size) AS path
FROM tree t JOIN tree i ON i.size <= t.size;

CREATE TEMP TABLE consistency AS
SELECT t.*, o.size AS old_size, o.root AS old_root, consistency_path('default', o.size, t.size) AS path
FROM tree t JOIN tree o ON o.size <= t.size;

SELECT is(count(*), 66::bigint, 'one subtree is stored for 64 leaves, and one for 4,096')
FROM subtree
WHERE tenant = 'default';
SELECT ok(bool_and(range_root('default', 0, size) = root), 'the stored tree gives every root') FROM tree;
SELECT ok(bool_and(merkle_includes(index, size, leaf, path, root)), 'every audit path holds') FROM inclusion;
SELECT ok(bool_and(merkle_extends(old_size, old_root, size, root, path)), 'every consistency path holds')
FROM consistency;

SELECT ok(
    NOT bool_or(merkle_includes(index, size, leaf, path[:n - 1] || sha256(path[n]) || path[n + 1:], root)),
    'no audit path holds with one hash changed')
FROM inclusion, generate_subscripts(path, 1) n;
SELECT ok(
    NOT bool_or(merkle_extends(old_size, old_root, size, root, path[:n - 1] || sha256(path[n]) || path[n + 1:])),
    'no consistency path holds with one hash changed')
FROM consistency, generate_subscripts(path, 1) n;
