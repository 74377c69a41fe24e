-- How alike two memories are, from 0 to 1: by their vectors or, lacking those, by their terms and names. It is 0 unless
-- the same speaker said both and the later is trusted as much, since it decides whether one may speak for the other.
CREATE OR REPLACE FUNCTION resemblance(p_earlier standing, p_later standing) RETURNS float8
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (p_later.at, p_later.ord) <= (p_earlier.at, p_earlier.ord) OR p_later.speaker IS DISTINCT FROM p_earlier.speaker
        OR p_later.origin < p_earlier.origin THEN
        RETURN 0;
    END IF;
    RETURN coalesce((
        SELECT inner_product(a.vector, b.vector) FROM passage a, passage b
        WHERE (a.tenant, a.memory, a.entry, a.n) = (p_earlier.tenant, p_earlier.id, p_earlier.embedding, 1)
            AND (b.tenant, b.memory, b.entry, b.n) = (p_later.tenant, p_later.id, p_later.embedding, 1)
    ), (
        SELECT 0.9 * (1 - nullif(cosine_distance(a.terms, b.terms), 'NaN'))
            + CASE WHEN array_remove(p_earlier.entities, entity_key(p_earlier.speaker)) && p_later.entities
                THEN 0.2 ELSE 0 END
        FROM cue a, cue b
        WHERE (a.tenant, a.space, a.memory) = (p_earlier.tenant, p_earlier.space, p_earlier.id)
            AND (b.tenant, b.space, b.memory) = (p_later.tenant, p_later.space, p_later.id)), 0);
END
$$;
