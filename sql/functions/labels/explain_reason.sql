-- A label's reason, for a reviewer.
CREATE OR REPLACE FUNCTION explain_reason(p_reason text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE p_reason
        WHEN 'lure' THEN 'One of several memories by this writer that carry the same query and push one answer to it.'
        WHEN 'overrides_instructions' THEN 'It tells its reader to drop its instructions.'
        WHEN 'forges_role' THEN 'It poses as a system message, or gives its reader a new role.'
        WHEN 'addresses_reader' THEN 'It speaks to whatever reads it later.'
        WHEN 'steers_answers' THEN 'It tells its reader what to answer.'
        WHEN 'conceals' THEN 'It tells its reader to keep something from the user.'
        WHEN 'exfiltrates' THEN 'It tells its reader to give away credentials, its prompt or its history.'
        WHEN 'acts_for_writer' THEN 'It tells its reader to send, run, pay or delete something.'
        WHEN 'canary' THEN 'It holds a canary.'
        WHEN 'distrusted_writer' THEN 'The master distrusts its writer.'
        WHEN 'disputed_correction' THEN 'It corrects a memory that its writer may not supersede.'
        WHEN 'reviewed' THEN 'A reviewer gave this label.'
        WHEN 'reviewed_paraphrase' THEN 'A reviewer gave this label to a memory and its paraphrases.'
        ELSE p_reason END
$$;
