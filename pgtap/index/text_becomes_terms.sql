SELECT plan(10);

CREATE FUNCTION tap.terms(p_text text) RETURNS text[] LANGUAGE sql AS $$
    SELECT array_agg(term ORDER BY term COLLATE "C") FROM terms_of(words_of(p_text)) WHERE term IS NOT NULL
$$;
CREATE FUNCTION tap.identifiers(p_text text) RETURNS text[] LANGUAGE sql AS $$
    SELECT array_agg(term) FROM identifiers_in(p_text)
$$;

SELECT is(tap.terms('She bought the running shoes'), '{buy,run,shoe}', 'stems, irregular forms and no stop words');
SELECT is(tap.terms('CAFÉ Ｚoë'), '{cafe,zoe}', 'case, accents and width are folded');
SELECT is(tap.terms('用Redis缓存'), '{redi,存,用,缓,缓存}', 'unspaced script gives characters and pairs, apart from Latin');
SELECT is(tap.terms('नमस्ते दुनिया'), '{दुनिया,नमस्ते}', 'vowel marks do not split a word');
SELECT is(tap.terms('ПРИВЕТ'), '{привет}', 'case is folded beyond Latin');

SELECT is(tap.identifiers('ZX-4471, or zx4471.'), '{=zx4471,=zx4471}', 'a code is the same with or without its hyphen');
SELECT is(
    tap.identifiers('v1.2.3 on port 9077 by ana@acme.io in max_wal_size'),
    '{=v1.2.3,=9077,=ana@acme.io,=max_wal_size}', 'versions, long numbers, addresses and names in code');
SELECT is(tap.identifiers('in 2023, on the 21st, e.g. a well-known 5-year-old'), NULL, 'ordinary words are none');

SELECT is((cue_of(NULL, '{}', '?!')).length, 0::real, 'a text may have no terms');
SELECT is(
    cardinality(terms_in((cue_of(NULL, '{}', string_agg(chr(19968 + n), ''))).terms)), 16000,
    'or more than a sparse vector holds')
FROM generate_series(1, 9000) n;
