-- The relations of the query language: the kinds of node at their ends, their options, and their properties' types.
CREATE OR REPLACE FUNCTION graph_relations() RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT '{
        "SHARES": {"ends": ["event", "event"],
            "options": {
                "min": {"type": "integer", "minimum": 1, "maximum": 100, "default": 1},
                "min_w": {"type": "number", "minimum": 0, "maximum": 100, "default": 0}},
            "properties": {"count": "number", "weight": "number", "via": "list"}},
        "SIMILAR": {"ends": ["event", "event"],
            "options": {
                "k": {"type": "integer", "minimum": 1, "maximum": 100},
                "min": {"type": "number", "minimum": -1, "maximum": 1, "default": -1}},
            "properties": {"cos": "number"}},
        "FAR": {"ends": ["event", "event"],
            "options": {"max": {"type": "number", "minimum": -1, "maximum": 1, "default": 0.5}},
            "properties": {"cos": "number"}},
        "NEXT": {"ends": ["event", "event"], "options": {}, "properties": {"hops": "number"}},
        "PARTICIPATED_IN": {"ends": ["event", "entity"], "options": {}, "properties": {}},
        "MEMBER_OF": {"ends": ["event", "tag"], "options": {}, "properties": {}},
        "CONNECTED": {"ends": ["entity", "entity"],
            "options": {"min": {"type": "integer", "minimum": 1, "maximum": 1000000, "default": 1}},
            "properties": {"count": "number"}},
        "SAME_AS": {"ends": ["entity", "entity"], "options": {}, "properties": {}}
    }'::jsonb
$$;
