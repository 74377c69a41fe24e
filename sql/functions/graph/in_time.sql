-- True, or the end of the walk: statement_timeout cannot be set from inside a statement, so loops ask as they go.
CREATE OR REPLACE FUNCTION in_time(p_deadline timestamptz) RETURNS boolean
LANGUAGE sql AS $$
    SELECT CASE WHEN clock_timestamp() < p_deadline THEN true ELSE refuse('budget_exceeded') IS NULL END
$$;
