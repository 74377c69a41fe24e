-- A root cannot be guessed, so holding an earlier checkpoint is the right to this proof.
CREATE OR REPLACE FUNCTION amber.consistency_proof(tenant text, since text) RETURNS text
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    v_old constant tree_head := read_checkpoint(since);
    v_note constant text := (SELECT c.note FROM checkpoint c WHERE c.tenant = $1);
    v_size constant bigint := (read_checkpoint(v_note)).size;
BEGIN
    IF v_old.size IS NULL THEN
        PERFORM raise_refusal('{"code": "bad_checkpoint"}');
    ELSIF (v_old.size <= v_size AND range_root(tenant, 0, least(v_old.size, v_size)) = v_old.root) IS NOT TRUE THEN
        PERFORM raise_refusal(
            '{"code": "not_in_log", "detail": "the log does not begin with that checkpoint''s tree"}');
    END IF;
    RETURN format(E'old %s\n%s\n%s', v_old.size, hash_lines(consistency_path(tenant, v_old.size, v_size)), v_note);
END
$$;

COMMENT ON FUNCTION amber.consistency_proof IS
'A proof that the latest checkpoint extends an earlier one, in the form that a C2SP tlog-witness takes.';
GRANT EXECUTE ON FUNCTION amber.consistency_proof TO amber_client, amber_auditor;
