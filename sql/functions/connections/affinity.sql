-- How well a prospect fits: its meaning counts most, and rare bridges add up to a quarter.
CREATE OR REPLACE FUNCTION affinity(p_prospect prospect) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(p_prospect.cos, 0) + least(p_prospect.rarity, 0.5) / 2
$$;
