-- Where a game's public reports go; daemon/store/watchers.h explains each column. The one
-- forum that a game could have becomes a row.

CREATE TABLE watchers (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    address TEXT NOT NULL COLLATE NOCASE,
    kind INTEGER NOT NULL,
    format TEXT NOT NULL,
    secret TEXT,
    first_turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    state TEXT,
    UNIQUE (game, address)
) STRICT;
CREATE INDEX watchers_by_address ON watchers (address);

INSERT INTO watchers (game, address, kind, format, first_turn, thread)
SELECT id, forum, 0, forum_format, 0, forum_thread FROM games WHERE forum IS NOT NULL;

ALTER TABLE games DROP COLUMN forum;
ALTER TABLE games DROP COLUMN forum_format;
ALTER TABLE games DROP COLUMN forum_thread;
