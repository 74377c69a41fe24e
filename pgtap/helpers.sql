-- Loaded before each test file, inside its transaction. Requests enter the real gate, under keys that the database
-- holds, and their answers are read straight from the ticket, since a test never commits.

-- An identity in the tenant `default`, without the ledger entry that would certify it.
CREATE FUNCTION tap.agent(
    p_name text, p_operations text[] DEFAULT '{save,recall,vote}', p_clearance integer DEFAULT 4,
    p_origin text DEFAULT 'agent', p_spaces text[] DEFAULT '{*}'
) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO identity (tenant, name, epoch, public_key, operations, spaces, clearance, class, origin)
    SELECT tenant, p_name, 1, public_key, p_operations, p_spaces,
        p_clearance, class_cleared(p_clearance), p_origin::origin
    FROM identity WHERE tenant = 'default' AND name = 'notary';
    INSERT INTO held_key
    SELECT tenant, p_name, secret_key FROM held_key WHERE tenant = 'default' AND identity = 'notary';
$$;

-- The answer, or the refusal: {"code": ...}.
CREATE FUNCTION tap.ask(p_name text, p_operation text, p_arguments jsonb, p_vector real[] DEFAULT null) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_ticket constant text := (submit_held('default', p_name, p_operation, p_arguments, p_vector)).ticket;
BEGIN
    RETURN coalesce(
        (SELECT coalesce(refusal, answer || jsonb_build_object('entry', entry)) FROM ticket
            WHERE tenant = 'default' AND secret::text = split_part(v_ticket, ':', 2)),
        jsonb_build_object('code', substr(v_ticket, 2)));
END
$$;

-- One item's answer, or the refusal.
CREATE FUNCTION tap.save(p_name text, p_text text, p_fields jsonb DEFAULT '{}', p_vector real[] DEFAULT null)
RETURNS jsonb LANGUAGE sql AS $$
    SELECT coalesce(answer #> '{memories,0}', answer) FROM tap.ask(p_name, 'save',
        jsonb_build_object('items', jsonb_build_array(p_fields || jsonb_build_object('text', p_text))), p_vector) answer
$$;

-- The texts of the hits, in order.
CREATE FUNCTION tap.texts(p_answer jsonb) RETURNS text[]
LANGUAGE sql AS $$
    SELECT amber_core.texts(jsonb_path_query_array(p_answer, 'strict $.hits[*].text'))
$$;
