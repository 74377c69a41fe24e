-- A hit's score by channel. The channels add up to the evidence, which the factor then scales.
CREATE OR REPLACE FUNCTION explanation(p_candidate candidate) RETURNS jsonb
LANGUAGE sql IMMUTABLE AS $$
    SELECT jsonb_build_object('explain', jsonb_build_object(
        'channels', coalesce(jsonb_object_agg(key, round(value::numeric, 3)), '{}'),
        'evidence', round(p_candidate.evidence::numeric, 3), 'factor', round(p_candidate.factor::numeric, 3)))
    FROM jsonb_each(p_candidate.channels) WHERE round(value::numeric, 3) <> 0
$$;
