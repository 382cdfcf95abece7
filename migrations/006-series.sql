-- Runs of games that the referee starts by itself; daemon/store/club/series.h explains each
-- column.

CREATE TABLE series (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    kind TEXT NOT NULL,
    revision INTEGER NOT NULL,
    turn_time INTEGER NOT NULL,
    page INTEGER NOT NULL,
    token_key TEXT NOT NULL,
    round INTEGER NOT NULL DEFAULT 0,
    is_over INTEGER NOT NULL DEFAULT 0,
    stirred INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,
    fault TEXT
) STRICT;

CREATE TABLE series_members (
    series INTEGER NOT NULL REFERENCES series,
    number INTEGER NOT NULL,
    address TEXT NOT NULL COLLATE NOCASE,
    name TEXT NOT NULL,
    side INTEGER NOT NULL,
    is_host INTEGER NOT NULL,
    has_withdrawn INTEGER NOT NULL,
    PRIMARY KEY (series, number)
) STRICT;
CREATE INDEX series_members_by_address ON series_members (address);

CREATE TABLE series_files (
    series INTEGER NOT NULL REFERENCES series,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (series, key)
) STRICT;

CREATE TABLE series_games (
    game INTEGER PRIMARY KEY REFERENCES games,
    series INTEGER NOT NULL REFERENCES series,
    round INTEGER NOT NULL
) STRICT;
CREATE INDEX series_games_by_round ON series_games (series, round);

-- However a game ends or is paused, its series hears of it.
CREATE TRIGGER game_stirs_its_series AFTER UPDATE OF state ON games
WHEN old.state != new.state BEGIN
    UPDATE series SET stirred = 1
    WHERE id = (SELECT series FROM series_games WHERE game = new.id) AND NOT is_over;
END;

-- A series has watchers too, so `game` is now a game's id or minus a series' id.
CREATE TABLE all_watchers (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    address TEXT NOT NULL COLLATE NOCASE,
    kind INTEGER NOT NULL,
    format TEXT NOT NULL,
    secret TEXT,
    first_turn INTEGER NOT NULL,
    thread TEXT NOT NULL,
    state TEXT,
    UNIQUE (game, address)
) STRICT;
INSERT INTO all_watchers SELECT * FROM watchers;
DROP TABLE watchers;
ALTER TABLE all_watchers RENAME TO watchers;
CREATE INDEX watchers_by_address ON watchers (address);

-- daemon/store/club/leagues.h explains these.

CREATE TABLE leagues (
    series INTEGER PRIMARY KEY REFERENCES series,
    format INTEGER NOT NULL,
    scenario_count INTEGER NOT NULL
) STRICT;

CREATE TABLE league_ties (
    id INTEGER PRIMARY KEY,
    series INTEGER NOT NULL REFERENCES leagues,
    round INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    game INTEGER REFERENCES games,
    outcome INTEGER NOT NULL,
    is_forfeit INTEGER NOT NULL
) STRICT;
CREATE INDEX league_ties_by_series ON league_ties (series);
