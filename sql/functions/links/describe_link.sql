-- Of this side's spaces, it names those that the reader is granted.
CREATE OR REPLACE FUNCTION describe_link(p_link link, p_reader identity) RETURNS jsonb
LANGUAGE sql AS $$
    SELECT jsonb_build_object(
        'link_id', p_link.id, 'partner', p_link.partner, 'status', link_status(p_link), 'usable', reason IS NULL,
        'reason', reason, 'direction', p_link.terms -> 'direction', 'version', p_link.version, 'offer', p_link.offer,
        'terms', p_link.terms || jsonb_build_object('spaces', coalesce(linked_spaces(p_link, p_reader), '{}')),
        'reconsent', array_remove(ARRAY[
            CASE WHEN p_link.consented < p_link.version THEN p_link.tenant END,
            CASE WHEN p_link.partner_consented < p_link.version THEN p_link.partner END], NULL),
        'suspended_by', array_remove(ARRAY[
            CASE WHEN p_link.suspended THEN p_link.tenant END,
            CASE WHEN p_link.partner_suspended THEN p_link.partner END], NULL))
    FROM link_obstacle(p_link, 'inbound') reason
$$;
