-- Rows as objects. Until here a node, and a column that shows one of its properties, has only been an id.
CREATE OR REPLACE FUNCTION render_rows(p_walk walk, p_columns jsonb, p_rows jsonb[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_column jsonb;
    v_n integer;
    v_kind text;
    v_ids text[];
    v_values jsonb;
    v_rows jsonb[] := array_fill('{}'::jsonb, ARRAY[cardinality(p_rows)]);
BEGIN
    FOR v_column, v_n IN SELECT c, n - 1 FROM jsonb_array_elements(p_columns) WITH ORDINALITY x (c, n) LOOP
        v_kind := substring(v_column ->> 'type' FROM '^event|^entity|^tag');
        v_values := NULL;
        IF v_kind IS NOT NULL THEN
            v_ids := ARRAY(
                SELECT DISTINCT jsonb_path_query(r -> 'cells' -> v_n, '$[*]') #>> '{}' FROM unnest(p_rows) r);
            v_values := CASE WHEN v_column ->> 'property' IS NULL THEN node_views(p_walk, v_kind, v_ids) ELSE (
                SELECT jsonb_object_agg(id, properties -> (v_column ->> 'property'))
                FROM node_properties(p_walk, v_kind, v_ids, ARRAY[v_column ->> 'property'])) END;
        END IF;
        v_rows := ARRAY(
            SELECT done || jsonb_build_object(v_column ->> 'name', CASE
                WHEN v_kind IS NULL THEN r -> 'cells' -> v_n
                WHEN v_kind = v_column ->> 'type' THEN v_values -> (r -> 'cells' ->> v_n)
                ELSE to_jsonb(ARRAY(SELECT v_values -> id FROM jsonb_array_elements_text(r -> 'cells' -> v_n) id))
            END) FROM unnest(v_rows, p_rows) x (done, r));
    END LOOP;
    RETURN to_jsonb(v_rows);
END
$$;
