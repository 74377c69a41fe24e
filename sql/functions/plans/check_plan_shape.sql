-- The outline of a plan. Expressions and options are checked as they are compiled.
CREATE OR REPLACE FUNCTION check_plan_shape(p_plan jsonb) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM check_plan_part(p_plan, '{"type": "object", "required": ["start", "return"], "properties": {
        "start": {"type": "array", "minItems": 1, "maxItems": 2, "items": {
            "type": "object", "required": ["variable", "events"],
            "properties": {"variable": {"type": "string", "maxLength": 100}, "events": {"type": "object"}}}},
        "match": {"type": "array", "maxItems": 8, "items": {
            "type": "object", "required": ["from", "relation", "to"], "properties": {
                "from": {"type": "string", "maxLength": 100},
                "to": {"type": "string", "maxLength": 100},
                "variable": {"type": "string", "maxLength": 100},
                "relation": {"type": "string"},
                "direction": {"enum": ["forward", "backward", "both"]},
                "hops": {"type": "array", "minItems": 2, "maxItems": 2},
                "options": {"type": "object"}}}},
        "labels": {"type": "object"},
        "where": {"type": "object"},
        "return": {"type": "array", "minItems": 1, "maxItems": 20, "items": {
            "type": "object", "required": ["name", "expression"],
            "properties": {"name": {"type": "string", "maxLength": 500}, "expression": {"type": "object"}}}},
        "distinct": {"type": "boolean"},
        "order": {"type": "array", "maxItems": 8, "items": {
            "type": "object", "required": ["expression"],
            "properties": {"expression": {"type": "object"}, "descending": {"type": "boolean"}}}},
        "skip": {"type": "object"},
        "limit": {"type": "object"}
    }}', 'plan', 'grammar', 'A query has 1 or 2 anchors, and up to 8 relations, 20 columns and 8 sort keys.');
    IF jsonb_array_length(jsonb_path_query_array(p_plan, 'strict $.** ? (@.args.type() == "array").args[*]')) > 200 THEN
        PERFORM reject_plan('grammar', 'the expressions have over 200 operands', 'Use IN with a list.');
    END IF;
END
$$;
