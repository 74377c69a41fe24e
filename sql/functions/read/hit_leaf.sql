-- The score is in ten-thousandths.
CREATE OR REPLACE FUNCTION hit_leaf(p_rank integer, p_memory uuid, p_digest bytea, p_score bigint) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT merkle_leaf(prefixed('hit', int4send(p_rank) || uuid_send(p_memory) || p_digest || int8send(p_score)))
$$;
