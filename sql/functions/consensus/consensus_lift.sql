-- In thousandths of the weight: a tenth for each independent signer, and three tenths at most.
CREATE OR REPLACE FUNCTION consensus_lift(p_supporters text[], p_opponents text[], p_distrusted jsonb) RETURNS integer
LANGUAGE sql IMMUTABLE AS $$
    SELECT 100 * (
        (SELECT least(count(*), 3) FROM unnest(p_supporters) signer WHERE (p_distrusted ? signer) IS NOT TRUE)
        - (SELECT least(count(*), 3) FROM unnest(p_opponents) signer WHERE (p_distrusted ? signer) IS NOT TRUE)
    )::integer
$$;
