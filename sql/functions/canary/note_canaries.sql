-- Records that these canaries met a boundary, and returns the facts for the verdict.
CREATE OR REPLACE FUNCTION note_canaries(p_req request, p_canaries text[], p_boundary text, p_memory uuid) RETURNS jsonb
LANGUAGE sql AS $$
    WITH noted AS (
        INSERT INTO canary_event (tenant, canary, entry, n, boundary, memory)
        SELECT p_req.tenant, c, p_req.entry, (
            SELECT coalesce(max(n), 0) + 1 FROM canary_event
            WHERE tenant = p_req.tenant AND canary = c AND entry = p_req.entry
        ), p_boundary, p_memory
        FROM unnest(p_canaries) c
        RETURNING canary, boundary, memory
    )

    SELECT jsonb_build_object('canaries', coalesce(jsonb_agg(jsonb_strip_nulls(to_jsonb(noted))), '[]')) FROM noted
$$;
