-- The single-line fields of a card, which its images show.
CREATE OR REPLACE FUNCTION card_face(p_card jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT jsonb_build_object(
        'title', one_line(p_card -> 'title'),
        'bullets', one_line(p_card -> 'bullets'),
        'conclusion', one_line(p_card -> 'conclusion'),
        'tags', one_line(coalesce(nullif(p_card -> 'tags', 'null'), '[]')))
$$;
