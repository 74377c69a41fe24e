-- The fault for an error that `fail` raised, or that came of reading an entry of the wrong shape.
CREATE OR REPLACE FUNCTION caught(p_sqlstate text, p_message text, p_place bigint, p_entry uuid, p_memory uuid)
RETURNS fault LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN p_sqlstate = 'AM002'
        THEN ROW(p_place, split_part(p_message, ' ', 1), p_entry, p_memory,
            substr(p_message, strpos(p_message, ' ') + 1))::fault
        ELSE ROW(p_place, 'entry_malformed', p_entry, p_memory,
            'it cannot be read, or lacks what its operation needs')::fault
    END
$$;
