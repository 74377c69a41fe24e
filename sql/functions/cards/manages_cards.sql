-- Cards are managed by their author, and by operators and reviewers whose grant covers every space.
CREATE OR REPLACE FUNCTION manages_cards(p_identity identity, p_author text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT p_identity.name = p_author
        OR ('*' = ANY (p_identity.spaces) AND (p_identity.origin = 'operator' OR may(p_identity, 'review')))
$$;
