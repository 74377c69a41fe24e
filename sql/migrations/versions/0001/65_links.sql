-- Each of the two tenants has its own row, worded from its side and made from its own ledger alone.
CREATE TABLE link (
    tenant text COLLATE "C" NOT NULL,
    id uuid NOT NULL,
    partner text COLLATE "C" NOT NULL,
    acts integer NOT NULL,  -- how many signed acts have led here
    version integer NOT NULL,
    offer text NOT NULL,  -- the hash of the request that proposed this version
    terms jsonb NOT NULL,
    signer text COLLATE "C",  -- the owner here who last consented
    consented integer NOT NULL,  -- the last version that each side has signed, or 0
    partner_consented integer NOT NULL,
    suspended boolean NOT NULL,
    partner_suspended boolean NOT NULL,
    revoked boolean NOT NULL,
    PRIMARY KEY (tenant, id)
);
COMMENT ON TABLE link IS 'Projection: the contracts under which two tenants read each other.';

GRANT SELECT, INSERT, UPDATE, DELETE ON link TO amber_gate;
