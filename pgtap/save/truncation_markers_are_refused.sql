SELECT plan(18);
SELECT tap.agent('ana');

SELECT is(tap.save('ana', text) ->> 'code', 'truncation_marker_detected', text) FROM unnest(ARRAY[
    'log …2183 tokens truncated… end', 'it said <response clipped>', 'rows [truncated]', 'a [TRUNCATED] b',
    'a [... 1,200 lines truncated ...] b', 'a [Output truncated at 3000 characters]', 'a ... (truncated)',
    'a ...[truncated 512 chars]', 'a [12 more lines omitted]'
]) AS text;

SELECT is(tap.save('ana', text) ->> 'label', 'unverified', text) FROM unnest(ARRAY[
    'The column was truncated to 80 characters.', 'She clipped the hedge...', 'A cone (truncated) has two bases.',
    'We use the [truncated normal distribution] here.', 'He said [citation omitted] that it rained.',
    'Well... the talk was truncated because of the storm...', 'if x < truncated_size > y', 'TRUNCATE TABLE t'
]) AS text;

SELECT is(
    tap.save('ana', 'The bug prints [truncated]', '{"allow_truncation_marker": true}') ->> 'label', 'unverified',
    'a marker that is meant can be allowed'
);
