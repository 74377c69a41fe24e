-- Takes a checkpoint apart without judging its signatures. All fields are null unless it has the form of Amber's.
CREATE OR REPLACE FUNCTION read_checkpoint(p_note text) RETURNS tree_head
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    v_parts text[];
BEGIN
    IF octet_length(p_note) <= 16384 THEN
        v_parts := regexp_match(
            p_note,
            '^((amber/[-0-9a-f]{36}/([^/\s]+)/([1-9][0-9]{0,8}))\n([1-9][0-9]{0,17})\n'
            || '([A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=)\n)'
            || '\n((?:— [^\s+]+ [A-Za-z0-9+/=]+\n)+)$');
    END IF;
    RETURN ROW(
        v_parts[2], v_parts[3], v_parts[4], v_parts[5], decode(v_parts[6], 'base64'), v_parts[1],
        string_to_array(left(v_parts[7], -1), E'\n'))::tree_head;
END
$$;
