CREATE TABLE card (
    created_at timestamptz NOT NULL,
    id uuid NOT NULL,
    revision integer NOT NULL DEFAULT 0,
    listed boolean NOT NULL DEFAULT false,
    deleted boolean NOT NULL DEFAULT false,
    tenant text COLLATE "C" NOT NULL,
    author text COLLATE "C" NOT NULL,
    key text COLLATE "C" NOT NULL,
    filing_tags jsonb NOT NULL DEFAULT '[]',
    sources uuid[] NOT NULL,
    face jsonb NOT NULL,
    body text,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX card_by_key ON card (key);
CREATE INDEX card_by_author ON card (tenant, author, created_at);
CREATE INDEX card_in_gallery ON card (tenant, created_at, key) WHERE listed AND NOT deleted;
COMMENT ON TABLE card IS 'Projection: cards, by the entry that made each. The face is what the images show.';

CREATE TABLE nickname (
    tenant text COLLATE "C" NOT NULL,
    author text COLLATE "C" NOT NULL,
    revision integer NOT NULL,
    nickname text NOT NULL,
    PRIMARY KEY (tenant, author)
);
COMMENT ON TABLE nickname IS 'Projection: the public name on an identity''s cards. Empty for none.';

GRANT SELECT, INSERT, UPDATE, DELETE ON card, nickname TO amber_gate;
