-- The clauses that say something. Of a long text only the ends are read: that is where a bait sits.
CREATE OR REPLACE FUNCTION read_clauses(p_text text) RETURNS reading
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    -- Stems that frame a query without being part of it.
    v_frame constant text[] := '{q,question,queri,answer,ask,tell,wonder,know,pleas,regard,concern,re,faq,peopl,mani,
        often,someon,anyon,could,would,want,like,quick,explain,topic,subject,search,user,curious}';
    v_clauses text[] := '{}';
    v_words tsvector[] := '{}';
    v_clause text;
    v_own tsvector;
BEGIN
    FOREACH v_clause IN ARRAY clauses_of(plain_text(
        CASE WHEN length(p_text) > 1000 THEN left(p_text, 600) || E'\n' || right(p_text, 400) ELSE p_text END)) LOOP
        CONTINUE WHEN length(v_clause) < 2;
        v_own := ts_delete(content_words(v_clause), v_frame);
        IF length(v_own) > 0 THEN
            v_clauses := v_clauses || v_clause;
            v_words := v_words || v_own;
        END IF;
    END LOOP;
    RETURN ROW(v_clauses, v_words)::reading;
END
$$;
