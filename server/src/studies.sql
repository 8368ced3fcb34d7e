-- What version 2 adds.

CREATE TABLE studies (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,  -- so that an old link never finds another study
    owner    INTEGER NOT NULL,
    name     TEXT NOT NULL,
    setup    TEXT NOT NULL,     -- JSON, as on the wire
    moves    INTEGER NOT NULL,  -- how many, with the variations
    revision INTEGER NOT NULL,  -- 1, and one more at each save
    updated  INTEGER NOT NULL,
    bytes    INTEGER NOT NULL,  -- the length of the next
    tree     TEXT NOT NULL      -- JSON, as on the wire
) STRICT;

CREATE INDEX studies_by_owner ON studies (owner, bytes);
