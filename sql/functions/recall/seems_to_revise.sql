-- Whether the later memory says nearly the same, or tells of a change in a like matter. In a conversation, where every
-- turn is somewhat like its neighbours, that takes more.
CREATE OR REPLACE FUNCTION seems_to_revise(p_earlier standing, p_later standing, p_tells_of_change boolean)
RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT resemblance(p_earlier, p_later) >= CASE
        WHEN NOT p_tells_of_change THEN 0.75 WHEN in_conversation(p_later) THEN 0.5 ELSE 0.38 END
$$;
