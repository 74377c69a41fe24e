-- Everything in a memory that a reader would be shown: a line for each string, and for each key of the metadata.
CREATE OR REPLACE FUNCTION all_text(p_text text, p_details jsonb) RETURNS text
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    IF NOT p_details ?| '{tags,entities,metadata}' THEN
        -- A short name holds no order, marker or credential, and "assistant" would send every turn down the slow path.
        RETURN concat_ws(E'\n', p_text, p_details ->> 'summary',
            CASE WHEN length(p_details ->> 'speaker') > 12 THEN p_details ->> 'speaker' END, p_details ->> 'thread');
    END IF;
    RETURN concat_ws(E'\n', p_text, array_to_string(texts(
        jsonb_path_query_array(p_details, 'strict $.** ? (@.type() == "string")')
        || jsonb_path_query_array(p_details, 'strict $.metadata.** ? (@.type() == "object").keyvalue().key', '{}', true)
    ), E'\n'));
END
$$;
