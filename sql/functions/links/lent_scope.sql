-- What a provider lends, by its own row and not by the reader's. The lock keeps that row as it is until the read
-- commits.
CREATE OR REPLACE FUNCTION lent_scope(p_tenant text, p_link uuid, p_version integer, p_class classification)
RETURNS scope
LANGUAGE plpgsql AS $$
DECLARE
    v_link link;
    v_obstacle text;
BEGIN
    PERFORM pg_advisory_xact_lock_shared(lock_key(p_tenant, 'link/' || p_link));
    SELECT * INTO v_link FROM link WHERE tenant = p_tenant AND id = p_link;
    v_obstacle := CASE
        WHEN v_link.version <> p_version THEN 'contract_version_too_old' ELSE link_obstacle(v_link, 'outbound') END;
    IF v_obstacle IS NOT NULL THEN
        PERFORM refuse(v_obstacle, 'on the partner''s side');
    END IF;
    RETURN ROW(
        p_tenant, distinct_in_order(texts(v_link.terms -> 'spaces')),
        least(p_class, (v_link.terms ->> 'ceiling')::classification),
        false, 'infinity', (SELECT policy #>> '{model,id}' FROM tenant WHERE tenant = p_tenant))::scope;
END
$$;
