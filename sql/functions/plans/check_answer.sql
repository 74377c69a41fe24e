-- Columns need distinct names. A sort key has to mean one value for a row, also when the row is a group.
CREATE OR REPLACE FUNCTION check_answer(p_plan jsonb, p_columns jsonb[], p_keys jsonb[], p_grouped boolean) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    IF (
        SELECT count(DISTINCT c -> 'name') FROM jsonb_array_elements(p_plan -> 'return') c
    ) < cardinality(p_columns) THEN
        PERFORM reject_plan('grammar', 'two columns have the same name', 'Name one of them with AS.');
    ELSIF EXISTS (
        SELECT FROM unnest(p_keys) k
        WHERE CASE WHEN is_aggregate(k) THEN NOT p_grouped
            ELSE p_grouped AND k <> ALL (p_columns) AND k - 'property' <> ALL (p_columns) END
    ) THEN
        PERFORM reject_plan('grammar', 'ORDER BY uses something that RETURN does not keep', 'Add it to RETURN.');
    END IF;
END
$$;
