-- Whether a text lays out steps: a numbered list, or a sequence told in words.
CREATE OR REPLACE FUNCTION instructs(p_text text, p_words text[]) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_text COLLATE "C" ~ '(?:^|[\s(])1[.)]\s.*[\s(]2[.)]\s|[Ss]tep 1.*[Ss]tep 2'
        OR ('then' = ANY (p_words) AND (p_words && '{first,finally,steps}' OR p_words[1] = 'to'))
$$;
