-- A thread of a space as a number, which is quicker to sort and compare. Null for a memory that is in no thread.
CREATE OR REPLACE FUNCTION strand_of(p_space text, p_thread text) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT hashtextextended(p_thread, hashtext(p_space))
$$;
