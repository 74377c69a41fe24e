CREATE OR REPLACE FUNCTION difference_detail(p_reason text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE p_reason
        WHEN 'memory_missing' THEN 'it was saved, and is gone'
        WHEN 'memory_unrecorded' THEN 'no entry saved it'
        WHEN 'content_mismatch' THEN 'its text or details are not those that were signed'
        WHEN 'vector_mismatch' THEN 'its vectors are not those that were signed'
        WHEN 'label_mismatch' THEN 'its labels are not those on the ledger'
        WHEN 'supersession_mismatch' THEN 'its successor is not the one on the ledger'
        WHEN 'weight_mismatch' THEN 'its weight or its transitions are not those on the ledger'
        WHEN 'standing_mismatch'
            THEN 'it has lost its standing, or its space, origin, class or details are not as saved'
        ELSE 'its order, seal, reasons, corrections or place in a queue differ from a replay'
    END
$$;
