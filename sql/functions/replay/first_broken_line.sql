-- A correction that lands on another memory than the one it named must land on that one's line. Each memory carries
-- the number of its line, found by bisection, so a long line is not walked again for each correction.
CREATE OR REPLACE FUNCTION first_broken_line(p_events event[]) RETURNS fault
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_ids constant text[] := ARRAY(
        SELECT DISTINCT id FROM unnest(p_events) e,
            unnest(ARRAY[e.memory::text, e.fact ->> 'id', e.fact ->> 'new', e.fact ->> 'supersedes']) id
        WHERE id IS NOT NULL ORDER BY id);
    v_lines integer[] := ARRAY(SELECT generate_subscripts(v_ids, 1));
    v_successors integer[] := array_fill(NULL::integer, ARRAY[cardinality(v_ids)]);
    v_event event;
    v_old integer;
    v_new integer;
    v_fresh integer := 0;
BEGIN
    FOREACH v_event IN ARRAY coalesce(p_events, '{}') LOOP
        v_old := width_bucket(v_event.memory::text, v_ids);
        CONTINUE WHEN v_old IS NULL;
        IF v_event.kind = 'reversed' THEN
            v_fresh := v_fresh - 1;
            v_new := v_successors[v_old];
            v_successors[v_old] := NULL;
            WHILE v_lines[v_new] <> v_fresh LOOP
                v_lines[v_new] := v_fresh;
                v_new := v_successors[v_new];
            END LOOP;
        ELSIF v_lines[width_bucket(v_event.fact ->> 'supersedes', v_ids)] = v_lines[v_old] THEN
            v_successors[v_old] := width_bucket(v_event.fact ->> 'id', v_ids);
            v_lines[v_successors[v_old]] := v_lines[v_old];
        ELSE
            RETURN ROW(
                v_event.place, 'bad_supersession', v_event.entry, v_event.memory,
                'it does not continue the line of the memory that it named')::fault;
        END IF;
    END LOOP;
    RETURN NULL;
END
$$;
