-- Times are seconds since 1970, and 9223372036854775807 is "never".

-- What a game is made from. Its state is never stored: it is found by replay.

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    title TEXT NOT NULL,
    revision INTEGER NOT NULL,
    seed TEXT NOT NULL,
    seed_chosen INTEGER NOT NULL,
    forum TEXT,
    forum_format TEXT NOT NULL,
    forum_thread TEXT NOT NULL,
    turn_time INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    -- The rest changes; daemon/store/games.h explains each column.
    turn INTEGER NOT NULL DEFAULT 0,
    stamp TEXT NOT NULL DEFAULT '',
    to_move INTEGER NOT NULL DEFAULT -1,
    winner INTEGER NOT NULL DEFAULT -1,
    state INTEGER NOT NULL DEFAULT 0,
    pause_cause TEXT,
    clock_start INTEGER NOT NULL DEFAULT 0,
    allowed INTEGER NOT NULL DEFAULT 0,
    deadline INTEGER NOT NULL DEFAULT 0,
    reminded INTEGER NOT NULL DEFAULT 0,
    repaid INTEGER NOT NULL DEFAULT 0,
    unsent INTEGER NOT NULL DEFAULT 0,
    lost_turn INTEGER NOT NULL DEFAULT 0,
    unsettled INTEGER NOT NULL DEFAULT 0,
    crashed INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_by_due ON games (due);
CREATE INDEX games_unsettled ON games (id) WHERE unsettled;

-- Games of one scenario share one copy of its text.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    text TEXT NOT NULL
) STRICT;

-- Position 0 is the scenario, 1 the rulebook, and the rest are army lists.
CREATE TABLE sources (
    game INTEGER NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    seat TEXT,
    name TEXT NOT NULL,
    text INTEGER NOT NULL REFERENCES texts,
    PRIMARY KEY (game, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE turns (
    game INTEGER NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    orders TEXT NOT NULL,
    key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (game, turn)
) STRICT;

CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    side INTEGER NOT NULL,
    side_name TEXT NOT NULL,
    address TEXT NOT NULL COLLATE NOCASE,
    token_key TEXT NOT NULL,
    -- daemon/store/seats.h explains these.
    first_mail TEXT,
    latest_mail TEXT,
    orders TEXT NOT NULL DEFAULT '',
    ready INTEGER NOT NULL DEFAULT 0,
    heard INTEGER NOT NULL DEFAULT 0,
    serial INTEGER NOT NULL DEFAULT 0,
    silences INTEGER NOT NULL DEFAULT 0,
    delegate INTEGER NOT NULL DEFAULT -1,
    resignation INTEGER NOT NULL DEFAULT 0,
    away_until INTEGER NOT NULL DEFAULT 0,
    hour_began INTEGER NOT NULL DEFAULT 0,
    hour_mails INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, number)
) STRICT;
CREATE INDEX seats_by_address ON seats (address);

-- What was written for the open turn, kept so that a late mail can take its place.
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    commands INTEGER NOT NULL,
    dated INTEGER NOT NULL,
    held INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX submissions_by_date ON submissions (game, dated);

-- The audience has a bit for each seat that may read the line; 0 is everyone.
CREATE TABLE chat (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    audience INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX chat_by_turn ON chat (game, turn);

CREATE TABLE host_acts (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,
    what TEXT NOT NULL,
    seat TEXT
) STRICT;
CREATE INDEX host_acts_by_game ON host_acts (game);

-- People.

CREATE TABLE time_zones (
    address TEXT PRIMARY KEY COLLATE NOCASE,
    zone TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE aliases (
    alias TEXT NOT NULL COLLATE NOCASE,
    address TEXT NOT NULL COLLATE NOCASE,
    PRIMARY KEY (alias, address)
) STRICT, WITHOUT ROWID;

-- When an address was last sent an answer that no token vouched for.
CREATE TABLE answers (
    address TEXT NOT NULL COLLATE NOCASE,
    topic TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (address, topic)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scenario TEXT NOT NULL,
    challenger TEXT NOT NULL,
    opponent TEXT NOT NULL,
    token_key TEXT NOT NULL,
    expires INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The post. A mail leaves the inbox when it is answered, and the outbox when it is sent.

CREATE TABLE cursors (
    mailbox TEXT PRIMARY KEY,
    validity INTEGER NOT NULL,
    last_uid INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE seen (digest TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dated INTEGER NOT NULL,
    too_big INTEGER NOT NULL,
    not_before INTEGER NOT NULL DEFAULT 0,
    holds_game INTEGER REFERENCES games,
    raw BLOB NOT NULL
) STRICT;
CREATE INDEX inbox_by_date ON inbox (dated, id, not_before);
CREATE INDEX inbox_holding ON inbox (holds_game) WHERE holds_game IS NOT NULL;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    purpose INTEGER NOT NULL,
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    recipient TEXT NOT NULL,
    message_id TEXT NOT NULL,
    expires INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    next_try INTEGER NOT NULL DEFAULT 0,
    tried_by INTEGER NOT NULL DEFAULT 0,
    raw BLOB NOT NULL
) STRICT;
CREATE INDEX outbox_by_next_try ON outbox (next_try);
CREATE INDEX outbox_by_game ON outbox (game, purpose);

-- Single numbers, such as when mail was last fetched.
CREATE TABLE marks (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;
