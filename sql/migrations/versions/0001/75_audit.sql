-- For paging through the ledger, and through its refusals.
CREATE INDEX entry_in_time ON entry (tenant, decided_at);
CREATE INDEX entry_refused ON entry (tenant, decided_at) WHERE refusal IS NOT NULL;
