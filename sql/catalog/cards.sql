INSERT INTO operation (name, capability, writes, keeps_private, summary, required, fields) VALUES
('describe_cards', 'recall', false, false, 'The format of a card, and the caller''s quotas.', '{}', '{}'),
('create_card', 'publish', true, true, 'Publish a card, in the format that describe_cards gives.', '{card}',
    '{"card": {"type": "object", "private": true}}'),
('cards', 'recall', false, false, 'The cards that the caller manages, newest first.', '{}', '{
    "id": {"type": "string", "format": "uuid"},
    "after": {"type": "string", "format": "uuid"},
    "limit": {"type": "integer", "minimum": 1, "maximum": 1000, "default": 50}}'),
('file_card', 'recall', true, true, 'List or unlist a card in the gallery, or replace its filing tags.', '{key}', '{
    "key": {"type": "string", "maxLength": 100, "private": true},
    "listed": {"type": "boolean"},
    "filing_tags": {"type": "array", "maxItems": 10, "private": true,
        "items": {"type": "string", "maxLength": 30, "pattern": "\\S"}}}'),
('delete_card', 'recall', true, true, 'Take a card''s page down for good.', '{key}',
    '{"key": {"type": "string", "maxLength": 100, "private": true}}'),
('set_nickname', 'recall', true, true, 'Set the public name on an author''s cards. Empty for none.', '{nickname}', '{
    "author": {"type": "string", "format": "name"},
    "nickname": {"type": "string", "maxLength": 30, "private": true}}');

INSERT INTO setting (name, summary, schema) VALUES
('card_address', 'Where the public reaches the cards, such as https://cards.example.org.',
    '{"type": "string", "maxLength": 100, "pattern": "^https?://[-A-Za-z0-9._~:/[\\]]+$"}');

INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('invalid_card', '22023', 'the card is not valid', 'No card was made. Correct the named field and try again.'),
('payload_too_large', '54000', 'the card is too large', 'No card was made. Shorten its body.'),
('quota_exceeded', '54000', 'the author is at a limit on cards',
    'No card was made. Wait, or delete cards if the limit is on how many are held.'),
('card_source_refused', '42501', 'the card cites a memory that cannot be published',
    'No card was made. Leave out that memory, and whatever the card took from it.'),
('card_not_found', 'P0002', 'there is no such card', 'List the cards with: amber card list');
