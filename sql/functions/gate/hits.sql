CREATE OR REPLACE FUNCTION amber.hits(ticket text) RETURNS TABLE (
    rank bigint, id uuid, text text, score double precision, label text, weight double precision, origin text,
    at timestamptz, thread text, speaker text, summary text, space text, tags text[], metadata jsonb
)
LANGUAGE sql AS $$
    SELECT h.ordinality, h.id, h.text, h.score, h.label, h.weight, h.origin,
        h.at, h.thread, h.speaker, h.summary, h.space, h.tags, h.metadata
    FROM ROWS FROM (jsonb_to_recordset(amber.result(ticket) -> 'hits') AS (
        id uuid, text text, score double precision, label text, weight double precision, origin text,
        at timestamptz, thread text, speaker text, summary text, space text, tags text[], metadata jsonb
    )) WITH ORDINALITY h
$$;

COMMENT ON FUNCTION amber.hits IS 'The hits of a recall, get, list or history as rows, to join.';
GRANT EXECUTE ON FUNCTION amber.hits TO amber_client;
