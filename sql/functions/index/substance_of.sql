-- How likely a turn of a conversation is to tell something, whatever is asked: "Thanks, and you?" seldom does, and a
-- longer turn about oneself often does. A usual turn has 0.
CREATE OR REPLACE FUNCTION substance_of(p_text text, p_words text[], p_length real) RETURNS real
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_mine integer;
    v_yours integer;
BEGIN
    SELECT count(*) FILTER (WHERE word IN ('i', 'my', 'me', 'we', 'our')),
        count(*) FILTER (WHERE word IN ('you', 'your'))
    INTO v_mine, v_yours FROM unnest(p_words) word;
    RETURN 0.7 * ln((1 + least(p_length, 30)) / 18)
        + 0.55 * (v_mine - v_yours) / (v_mine + v_yours + 1)
        - 0.5 * (right(rtrim(p_text), 1) IN ('?', '？'))::integer;
END
$$;
