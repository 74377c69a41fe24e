-- The checkpoints in a text that may have been through an editor or a shell's $(...).
CREATE OR REPLACE FUNCTION split_checkpoints(p_text text) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_notes constant text[] := ARRAY(
        SELECT note || E'\n'
        FROM regexp_split_to_table(btrim(replace(p_text, E'\r\n', E'\n'), E' \n\uFEFF'), '\n+(?=amber/)') note);
BEGIN
    IF EXISTS (SELECT FROM unnest(v_notes) note WHERE (read_checkpoint(note)).size IS NULL) THEN
        PERFORM raise_refusal('{"code": "bad_checkpoint"}');
    END IF;
    RETURN v_notes;
END
$$;
