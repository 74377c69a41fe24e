CREATE OR REPLACE FUNCTION tells_of_change(p_words text[]) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT jsonb_exists_any('{
        "now": 1, "new": 1, "longer": 1, "anymore": 1, "instead": 1, "actually": 1, "correction": 1, "left": 1,
        "quit": 1, "joined": 1, "moved": 1, "relocated": 1, "changed": 1, "switched": 1, "replaced": 1, "stopped": 1,
        "started": 1, "sold": 1, "renamed": 1, "updated": 1, "upgraded": 1, "migrated": 1, "cancelled": 1,
        "canceled": 1, "rescheduled": 1, "postponed": 1, "promoted": 1, "became": 1, "retired": 1,
        "resigned": 1}', p_words)
$$;
