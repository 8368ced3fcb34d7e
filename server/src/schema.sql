-- Version 1 of the database; `studies.sql` adds to it. Times are Unix seconds.

CREATE TABLE users (
    id       INTEGER PRIMARY KEY,
    token    TEXT NOT NULL UNIQUE,
    name     TEXT NOT NULL,
    name_key TEXT UNIQUE,  -- NULL once someone else has taken the name
    game     INTEGER       -- the game that they sit in
) STRICT;

CREATE TABLE games (
    id           INTEGER PRIMARY KEY,
    room         INTEGER NOT NULL,
    kind         TEXT NOT NULL,
    setup        TEXT NOT NULL,  -- JSON, as on the wire
    first_user   INTEGER,        -- NULL for the engine, which has a level
    first_name   TEXT NOT NULL,
    first_level  INTEGER,
    second_user  INTEGER,
    second_name  TEXT NOT NULL,
    second_level INTEGER,
    seconds      INTEGER,        -- this and the next three are NULL without clocks
    increment    INTEGER,
    first_ms     INTEGER,
    second_ms    INTEGER,
    moves        TEXT NOT NULL,  -- separated by spaces
    winner       INTEGER,        -- 0 for the first player, 1 for the second
    reason       TEXT,           -- NULL while the game is unfinished
    started      INTEGER NOT NULL,
    updated      INTEGER NOT NULL
) STRICT;

CREATE INDEX games_by_first_user ON games (first_user);
CREATE INDEX games_by_second_user ON games (second_user);
