/* A report or receipt being written, and the sections that go into one. Private to
 * daemon/report/. */
#ifndef DAEMON_REPORT_SECTIONS_REPORT_DRAFT_H
#define DAEMON_REPORT_SECTIONS_REPORT_DRAFT_H

#include "daemon/report/sections/report.h"
#include "daemon/wording/words.h"
#include "rules/base/limits.h"
#include "rules/turn/turn.h"

struct report_draft {
    const struct wording *wording;
    const struct view *view;
    const struct board *board;
    const struct report_facts *facts;
    struct document *document;
};

/* Begins with the title, which `subtitle` follows, and the referee's preface. */
struct report_draft draft_begin(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts, const char *subtitle);

/* Each of these takes a key and its blanks, as SAY does. */
#define WORDS(draft, ...) SAY((draft)->wording, __VA_ARGS__)
#define HEADING(draft, ...)                                                            \
    document_add((draft)->document, BLOCK_HEADING, WORDS(draft, __VA_ARGS__))
#define SUBHEADING(draft, ...)                                                         \
    document_add((draft)->document, BLOCK_SUBHEADING, WORDS(draft, __VA_ARGS__))
#define PARAGRAPH(draft, ...)                                                          \
    document_add((draft)->document, BLOCK_PARAGRAPH, WORDS(draft, __VA_ARGS__))
#define ITEM(draft, ...) document_item((draft)->document, WORDS(draft, __VA_ARGS__))

static inline const char *draft_number(const struct report_draft *draft, int64_t number)
{
    return say_number(draft->wording, number);
}

static inline const char *draft_length(const struct report_draft *draft, int32_t length)
{
    return say_length(draft->wording, draft->board, length);
}

static inline const char *draft_place(const struct report_draft *draft, struct point at)
{
    return say_place(draft->wording, draft->board, at);
}

static inline const char *draft_name(const struct report_draft *draft, struct ref ref)
{
    return say_name(draft->wording, draft->board, ref);
}

static inline const char *draft_side(const struct report_draft *draft, int32_t side)
{
    return draft->board->scenario->sides[side].name;
}

static inline const char *draft_seat(const struct report_draft *draft, int32_t seat)
{
    return draft->board->scenario->seats[seat].name;
}

static inline bool has_seat(uint32_t seats, int32_t seat)
{
    return (seats >> (uint32_t)seat & 1U) != 0;
}

/* Whether the reader gives this seat's orders. */
bool draft_commands(const struct report_draft *draft, int32_t seat);

/* The seats of the reader's side, but for its own, that have not said `ready`. */
const char *draft_seats_awaited(const struct report_draft *draft);

/* When the open turn is resolved, and what happens then. */
const char *draft_deadline(const struct report_draft *draft);

/* The losses and the objectives that changed hands since `facts->before`. */
void section_changes(const struct report_draft *draft);
void section_forces(const struct report_draft *draft);
/* Whether the game runs to an agreed time, however many turns that takes. */
bool draft_plays_on(const struct report_draft *draft);

void section_score(const struct report_draft *draft);
void section_objectives(const struct report_draft *draft);
void section_endings(const struct report_draft *draft); /* before the last turn */
void section_troop_rules(const struct report_draft *draft);
void section_luck(const struct report_draft *draft);

/* The decisions due and some orders to copy. */
void section_choices(const struct report_draft *draft);

/* What the side's pending orders will do. False, having added nothing, if there are
 * none. */
bool section_pending(const struct report_draft *draft);

/* The same orders once their turn is over: just their exact text. */
void section_played(const struct report_draft *draft, struct order_list orders);

/* What the reader's units will do beside their orders, as a trial of those finds. */
void section_unbidden(const struct report_draft *draft, const struct turn *trial);

/* Which of the reader's units will go on with a melee, and how to stop them. */
void section_melees(const struct report_draft *draft, const struct board *board);

/* Adds a caution to the item, unless `mines` is nothing. */
void draft_warn_of_mines(const struct report_draft *draft, struct item *item,
                         struct ref mines);

/* Whether its reader is new to the game. Later reports leave out what never changes. */
bool draft_teaches(const struct report_draft *draft);

/* NULL if they are the defaults. */
const char *say_standing_orders(const struct report_draft *draft,
                                const struct standing_orders *standing);

/* A unit or a marker. A real marker goes by both its names. */
const char *draft_piece(const struct report_draft *draft, struct ref piece);

/* "4 rifles and 1 machine-gun" */
const char *draft_stands(const struct report_draft *draft, int32_t unit);

/* Of a double-blind game: its rules, and the enemies found or felled since
 * `facts->before`. */
void section_blind_rules(const struct report_draft *draft);
void section_contact_changes(const struct report_draft *draft);
bool draft_can_shell(const struct report_draft *draft); /* the reader's side */

/* The invitation's own. */
void section_briefing(const struct report_draft *draft);
void section_reference(const struct report_draft *draft);
void section_primer(const struct report_draft *draft);

#endif
