-- The options of one START: exactly one way in, and perhaps k.
CREATE OR REPLACE FUNCTION plan_anchor(p_events jsonb, p_params jsonb) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_options constant jsonb := plan_options(p_events, '{
        "text": {"type": "string", "minLength": 1, "maxLength": 10000},
        "entity": {"type": "string", "minLength": 1, "maxLength": 1000},
        "ids": {"type": "array", "maxItems": 200, "items": {"type": "string", "format": "uuid"}},
        "k": {"type": "integer", "minimum": 1, "maximum": 100}
    }', p_params, 'events');
BEGIN
    IF num_nonnulls(v_options -> 'text', v_options -> 'entity', v_options -> 'ids') <> 1 THEN
        PERFORM reject_plan('grammar', 'events needs exactly one of text, entity and ids',
            'Write events(text: $q, k: 5), events(entity: $name) or events(ids: $ids).');
    END IF;
    RETURN v_options;
END
$$;
