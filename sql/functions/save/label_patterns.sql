-- Labels earlier memories once this one completes a pattern. Returns facts, such as {"labels": [...]}.
CREATE OR REPLACE FUNCTION label_patterns(p_req request, p_draft draft) RETURNS jsonb[]
LANGUAGE sql AS $$
    SELECT '{}'::jsonb[]
$$;
