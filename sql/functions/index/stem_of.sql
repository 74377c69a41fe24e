-- A word's English stem, or NULL for a stop word. The stemmer knows no irregular forms, and those matter here: a
-- question says "did she buy" where the memory says "bought".
CREATE OR REPLACE FUNCTION stem_of(p_word text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (ts_lexize('english_stem', coalesce('{
        "m": "am", "ve": "have", "ll": "will", "re": "are", "d": "had",
        "ate": "eat", "eaten": "eat", "became": "become", "began": "begin", "begun": "begin", "bought": "buy",
        "broke": "break", "broken": "break", "brought": "bring", "built": "build", "came": "come", "caught": "catch",
        "chose": "choose", "chosen": "choose", "drank": "drink", "drew": "draw", "drawn": "draw", "drove": "drive",
        "driven": "drive", "felt": "feel", "flew": "fly", "flown": "fly", "forgot": "forget", "found": "find",
        "gave": "give", "given": "give", "got": "get", "gotten": "get", "grew": "grow", "grown": "grow",
        "heard": "hear", "held": "hold", "kept": "keep", "knew": "know", "led": "lead", "left": "leave",
        "lost": "lose", "made": "make", "met": "meet", "paid": "pay", "ran": "run", "rode": "ride", "said": "say",
        "sang": "sing", "saw": "see", "seen": "see", "sent": "send", "slept": "sleep", "sold": "sell",
        "spent": "spend", "spoke": "speak", "swam": "swim", "taught": "teach", "thought": "think", "told": "tell",
        "took": "take", "taken": "take", "went": "go", "gone": "go", "won": "win", "wore": "wear", "wrote": "write",
        "written": "write", "children": "child", "men": "man", "women": "woman", "feet": "foot", "teeth": "tooth"
    }'::jsonb ->> p_word, p_word)))[1]
$$;
