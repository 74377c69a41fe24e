CREATE OR REPLACE FUNCTION is_withheld(p_label label) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_label >= 'poison_suspect'
$$;
