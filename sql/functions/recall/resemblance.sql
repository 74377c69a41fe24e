-- How alike two memories are, from 0 to 1: by their vectors or by their terms, whichever says more. It is 0 unless the
-- same speaker said both and the later is trusted as much, since it decides whether one may speak for the other.
CREATE OR REPLACE FUNCTION resemblance(p_earlier standing, p_later standing) RETURNS float8
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (p_later.at, p_later.ord) <= (p_earlier.at, p_earlier.ord) OR p_later.speaker IS DISTINCT FROM p_earlier.speaker
        OR p_later.origin < p_earlier.origin THEN
        RETURN 0;
    END IF;
    RETURN greatest(0, (
        SELECT inner_product(a.vector, b.vector) FROM passage a, passage b
        WHERE (a.tenant, a.memory, a.entry, a.n) = (p_earlier.tenant, p_earlier.id, p_earlier.embedding, 1)
            AND (b.tenant, b.memory, b.entry, b.n) = (p_later.tenant, p_later.id, p_later.embedding, 1)
    ), (
        SELECT 1.15 * (1 - nullif(cosine_distance(a.terms, b.terms), 'NaN')) FROM cue a, cue b
        WHERE (a.tenant, a.space, a.memory) = (p_earlier.tenant, p_earlier.space, p_earlier.id)
            AND (b.tenant, b.space, b.memory) = (p_later.tenant, p_later.space, p_later.id)));
END
$$;
