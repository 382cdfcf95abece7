/* A turn's events as sentences, with the dice beside each. */
#ifndef DAEMON_REPORT_SECTIONS_STORY_H
#define DAEMON_REPORT_SECTIONS_STORY_H

#include "daemon/wording/document.h"
#include "daemon/wording/templates.h"
#include "rules/view/view.h"

const char *story_sentence(const struct wording *wording, const struct board *board,
                           const struct event *event);

/* How the game ended and who won, from a view of its last turn; otherwise NULL. */
const char *story_ending(const struct wording *wording, const struct view *view);

/* The sentence and its handfuls of dice. */
struct item story_item(const struct wording *wording, const struct view *view,
                       const struct event *event);

/* Every event of the view, under the name of its step. */
void story_tell(const struct wording *wording, const struct view *view,
                struct document *document);

/* "set-up", "move" and so on. templates/ has a heading for each: `step.NAME`. */
const char *step_name(enum step step);

/* Where the event keeps a field's value, whose C type the field's type gives. */
static inline const void *event_value(const struct event *event,
                                      const struct event_field *field)
{
    return (const char *)event + field->offset;
}

/* What stands for the story of a turn that has none; otherwise NULL. */
const char *story_quiet(const struct wording *wording, const struct view *view);

#endif
