INSERT INTO refusal (code, sqlstate, message, hint) VALUES
('worker_unavailable', '58000', 'the worker that holds this tenant cannot be reached',
    'Other workers'' tenants are not affected. Start the worker, then send the request again.');
