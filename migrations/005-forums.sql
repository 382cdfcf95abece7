-- Forums that are reached by their API; daemon/store/forums/forums.h explains each column.

CREATE TABLE forums (
    name TEXT PRIMARY KEY,
    since INTEGER NOT NULL,
    read_began INTEGER NOT NULL,
    failing_since INTEGER NOT NULL,
    not_before INTEGER NOT NULL
) STRICT;

CREATE TABLE forum_threads (
    address TEXT NOT NULL COLLATE NOCASE,
    kind INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    forum TEXT NOT NULL,
    number INTEGER NOT NULL,
    member INTEGER NOT NULL,
    queued_mark TEXT,
    last_sent INTEGER NOT NULL,
    shown_turn INTEGER NOT NULL,
    shown_at INTEGER NOT NULL,
    trying INTEGER NOT NULL,
    refusals INTEGER NOT NULL,
    uploads TEXT,
    PRIMARY KEY (address, kind, subject, seat)
) STRICT;
CREATE INDEX forum_threads_by_number ON forum_threads (forum, number);

CREATE TABLE forum_cursors (
    forum TEXT NOT NULL,
    is_topic INTEGER NOT NULL,
    number INTEGER NOT NULL,
    activity INTEGER NOT NULL,
    last_read INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    PRIMARY KEY (forum, is_topic, number)
) STRICT;

CREATE TABLE forum_messages (
    forum TEXT NOT NULL,
    is_topic INTEGER NOT NULL,
    number INTEGER NOT NULL,
    id INTEGER NOT NULL,
    version TEXT NOT NULL,
    counted INTEGER NOT NULL,
    read_at INTEGER NOT NULL,
    PRIMARY KEY (forum, is_topic, number, id)
) STRICT;
