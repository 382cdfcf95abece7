-- Topics and conversations that a forum fails on, while it answers for the rest.
CREATE TABLE forum_broken_places (
    forum TEXT NOT NULL,
    is_topic INTEGER NOT NULL,
    number INTEGER NOT NULL,
    game INTEGER NOT NULL, -- whose deadlines it holds, or 0
    since INTEGER NOT NULL,
    PRIMARY KEY (forum, is_topic, number)
) STRICT;
