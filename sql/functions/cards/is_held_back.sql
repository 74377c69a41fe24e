-- A card is off the site for as long as a memory that it cites is withheld.
CREATE OR REPLACE FUNCTION is_held_back(p_card card) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM standing s
        WHERE s.tenant = p_card.tenant AND s.id = ANY (p_card.sources) AND is_withheld(s.label))
$$;
