-- tanh of half the sum of a signer's votes, in thousandths. A table, so that every verifier gets the same integer.
CREATE OR REPLACE FUNCTION valence(p_sum bigint) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT sign(p_sum)::integer * ('{0,462,762,905,964,987,995,998,999,1000}'::integer[])[least(abs(p_sum), 9) + 1]
$$;
