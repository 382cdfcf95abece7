/* The answer to a seat's orders: what they will do, and what was wrong. */
#ifndef DAEMON_REPORT_SECTIONS_RECEIPT_H
#define DAEMON_REPORT_SECTIONS_RECEIPT_H

#include "daemon/report/sections/report.h"
#include "daemon/store/loose_ends.h"
#include "parser/orders/orders.h"
#include "rules/advice/targets.h"
#include "rules/engine/estimate.h"
#include "rules/engine/check.h"

/* In CSS pixels. */
enum { RECEIPT_MAP_WIDTH = 420 };

/* Only these are numbered as questions. */
enum { MOST_ERRORS_SHOWN = 100 };

/* Each `see` costs a picture. */
enum { MOST_LOOKOUTS = 4 };

/* A line that was read but not kept. It points into the receipt's `lines`. */
struct refused_line {
    const struct order_line *line;
    struct verdict verdict; /* the board's reason, */
    const char *cause;      /* or else the referee's, as a whole sentence */
};

/* Something beside the text that was read, which may have been meant as orders. */
struct unread_item {
    const char *cause;      /* a whole sentence */
    const char *name;       /* a file's, or else the line itself */
    const char *suggestion; /* may be NULL */
    bool is_line;
};

struct odds_answer {
    const struct order_line *line;
    struct estimate estimate;
    int32_t partner_count; /* the lines after `line` that ask of the same assault */
};

/* Where the seat stands once the mail has been applied. */
enum standing {
    STANDING_NOT_READY,
    STANDING_HELD_BACK, /* it said `ready`, but a line was refused */
    STANDING_READY,     /* the turn waits for team-mates */
    STANDING_RESOLVED,  /* the turn is resolved, and its report follows */
    STANDING_NOT_TO_MOVE,
    STANDING_SEALED, /* the turn is closed, but waits for its cut */
    STANDING_TO_CUT, /* which is to come from the seat's side */
};

/* With it go the view that the orders were checked on, and facts whose `pending` and
 * `ready` are as the mail left them. */
struct receipt {
    struct order_lines lines; /* its chat and mistakes are shown from here */
    struct refused_line *refused;
    int32_t refused_count;
    struct unread_item *unread;
    int32_t unread_count;
    struct odds_answer *odds;
    int32_t odds_count;
    struct lookout lookouts[MOST_LOOKOUTS];
    const char *lookout_pictures[MOST_LOOKOUTS]; /* their addresses, or NULL */
    int32_t lookout_count;
    const char **notes; /* the referee's answers to say, away, cancel and the like */
    int32_t note_count;
    struct questions open; /* from earlier receipts, and still unanswered */
    enum standing standing;
};

void receipt_refuse(struct arena *arena, struct receipt *receipt,
                    const struct order_line *line, const char *cause);
void receipt_note(struct arena *arena, struct receipt *receipt, const char *note);

/* `picture` is the address of the small map, or NULL. */
struct document *receipt_document(const struct wording *wording,
                                  const struct view *view,
                                  const struct report_facts *facts,
                                  const struct receipt *receipt, const char *picture);

/* The mistakes, the refused lines and what was not read, together. */
int32_t receipt_error_count(const struct receipt *receipt);

struct worded_error {
    const struct order_line *line;
    const char *cause;
    const char *fix; /* may be NULL */
};

/* The mistakes and refused lines that the receipt shows, in its order and words. */
const struct worded_error *receipt_errors(const struct wording *wording,
                                          const struct view *view,
                                          const struct receipt *receipt,
                                          int32_t *count);

/* Those still open, and then one for each line that it could not accept. */
struct questions receipt_questions(struct arena *arena, const struct receipt *receipt);

/* For a receipt with no error: all that it says beside the orders, a sentence a line.
 */
const char *receipt_remarks(const struct wording *wording, const struct view *view,
                            const struct receipt *receipt);

/* As much of a line as is worth repeating. */
const char *receipt_excerpt(struct arena *arena, const char *text);

/* Whether the mail held nothing, or only chat. */
bool receipt_is_empty(const struct receipt *receipt);

#endif
