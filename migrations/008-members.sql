-- What members arrange for themselves; daemon/store/challenges.h and
-- daemon/store/club/address_changes.h explain each column.

ALTER TABLE challenges ADD COLUMN side INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN double_blind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

CREATE TABLE challenge_armies (
    challenge INTEGER NOT NULL REFERENCES challenges,
    player INTEGER NOT NULL,
    seat TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (challenge, player, seat)
) STRICT;

CREATE TABLE address_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    old_address TEXT NOT NULL COLLATE NOCASE,
    new_address TEXT NOT NULL COLLATE NOCASE,
    token_key TEXT NOT NULL,
    expires INTEGER NOT NULL,
    stage INTEGER NOT NULL
) STRICT;

CREATE TABLE former_addresses (
    address TEXT PRIMARY KEY COLLATE NOCASE,
    moved_to TEXT NOT NULL COLLATE NOCASE
) STRICT, WITHOUT ROWID;
