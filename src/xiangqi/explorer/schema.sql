-- Version 1 of an index. A source's games have consecutive ids.

CREATE TABLE IF NOT EXISTS sources (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    edition TEXT NOT NULL,
    first   INTEGER NOT NULL,  -- the id of its first game
    games   INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS games (
    id     INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    day    INTEGER NOT NULL,   -- orders the dates; 0 if there is none
    result INTEGER NOT NULL,   -- 0 to 3: Red won, drawn, Black won, unknown
    start  TEXT,               -- a FEN, unless it is the usual one
    moves  BLOB NOT NULL,      -- the main line, as two squares each
    tags   TEXT NOT NULL,      -- names and values, each ended by U+001F
    pgn    TEXT                -- only if there are comments, marks or variations
);

-- `postings.rs` lays these out.
CREATE TABLE IF NOT EXISTS buckets (
    id       INTEGER PRIMARY KEY,
    postings BLOB NOT NULL
);
