/* One read of a forum: the conversations that have changed, and the games' topics. */
#ifndef DAEMON_FORUMS_SURVEY_H
#define DAEMON_FORUMS_SURVEY_H

#include "daemon/config/forum_settings.h"
#include "daemon/store/forums/broken_places.h"

struct forum_survey {
    const struct forum_settings *forum;
    struct forum_cursors cursors; /* conversations first, each kind by number */
    struct forum_threads topics;  /* to read */
    struct forum_threads known;   /* all the forum's */
    struct broken_places broken;  /* as the reads before left them */
    bool is_thorough;             /* it goes through the whole list of conversations */
};

/* Gives JSON, which holds what was read even if not all was:
 *   complete (but for what is broken), cause, hold
 *   broken: [{topic, number, cause}], the places that the forum failed on
 *   opened: [{index (in `topics`), number}], of those that a moderator has passed
 *   places: [{topic, number, activity, last, turn, stamp, messages}], the new cursors
 * and each message, of any author but the referee, has:
 *   id, new, author, author-number, time, version, text, shared,
 *   turn and stamp (by the referee's last mark before it) */
struct bytes survey_forum(struct arena *arena, const struct forum_survey *survey);

#endif
