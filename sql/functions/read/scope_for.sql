-- What the caller may see in these spaces. Heeds the request's include_withheld and as_of.
CREATE OR REPLACE FUNCTION scope_for(p_req request, p_spaces text[]) RETURNS scope
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_withheld constant boolean := coalesce((p_req.args -> 'include_withheld')::boolean, false);
    v_space text;
BEGIN
    FOREACH v_space IN ARRAY p_spaces LOOP
        IF NOT space_granted((p_req.caller).spaces, v_space) THEN
            PERFORM refuse('space_not_granted', v_space);
        END IF;
    END LOOP;
    IF v_withheld AND NOT may(p_req.caller, 'review') THEN
        PERFORM refuse('not_granted', 'only a reviewer can see what is withheld');
    END IF;
    RETURN ROW(
        p_req.tenant, p_spaces, (p_req.caller).class, v_withheld,
        coalesce((p_req.args ->> 'as_of')::timestamptz, 'infinity'), p_req.policy #>> '{model,id}')::scope;
END
$$;
