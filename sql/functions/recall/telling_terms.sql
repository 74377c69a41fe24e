-- The query's terms, less the name of anyone who does much of the talking: it is in their turns and in those that
-- address them alike. The speaker channel answers for it.
CREATE OR REPLACE FUNCTION telling_terms(p_speakers integer[], p_terms integer[]) RETURNS integer[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_telling integer[] := p_terms;
    v_term integer;
BEGIN
    FOREACH v_term IN ARRAY p_terms LOOP
        IF cardinality(array_positions(p_speakers, v_term)) > 10 + cardinality(p_speakers) / 5 THEN
            v_telling := array_remove(v_telling, v_term);
        END IF;
    END LOOP;
    RETURN coalesce(nullif(v_telling, '{}'), p_terms);
END
$$;
