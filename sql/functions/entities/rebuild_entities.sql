CREATE OR REPLACE FUNCTION rebuild_entities(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM mention WHERE tenant = p_tenant;
    INSERT INTO mention SELECT * FROM expected_mentions(p_tenant);
    UPDATE standing s SET entities = ARRAY(SELECT entity FROM unnest(entities_of(m.text, m.details::jsonb)))
    FROM memory m WHERE s.tenant = p_tenant AND m.tenant = s.tenant AND m.id = s.id;
    DELETE FROM alias WHERE tenant = p_tenant;
    INSERT INTO alias SELECT * FROM expected_aliases(p_tenant);
$$;
