-- A reviewer signs for each memory and for the label. Any other label is a rule's, and "whose" memories it may touch.
CREATE OR REPLACE FUNCTION label_events(p_base event, p_body jsonb, p_effect jsonb, p_distrusted jsonb) RETURNS event[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF p_base.kind <> 'relabel' THEN
        RETURN listed_events(p_base, p_effect -> 'labels', 'labelled', jsonb_build_object(
            'whose', CASE p_base.kind WHEN 'save' THEN p_base.signer WHEN 'distrust' THEN p_body ->> 'identity' END));
    ELSIF p_distrusted ? p_base.signer THEN
        PERFORM fail('bad_label', p_base.signer || ' is distrusted, and may not review');
    ELSIF EXISTS (
        SELECT FROM jsonb_array_elements(p_effect -> 'labels') fact
        WHERE (fact -> 'label' = p_body -> 'label'
            AND (fact -> 'memory' = p_body -> 'memory' OR p_body -> 'also' ? (fact ->> 'memory'))) IS NOT TRUE
    ) THEN
        PERFORM fail('bad_label', 'the reviewer did not sign for that label');
    END IF;
    RETURN listed_events(p_base, p_effect -> 'labels', 'reviewed', '{}');
END
$$;
