/* A turn's report, made from a view and so unable to leak. */
#ifndef DAEMON_REPORT_SECTIONS_REPORT_H
#define DAEMON_REPORT_SECTIONS_REPORT_H

#include "daemon/match/match.h"
#include "daemon/store/loose_ends.h"
#include "daemon/wording/document.h"
#include "daemon/wording/templates.h"

struct chat_line {
    int32_t seat; /* who said it */
    const char *text;
    bool is_private; /* `tell`, not `say` */
};

struct earlier_turn {
    struct view view;
    struct turn_hashes hashes;
    const char *salt; /* as in the facts */
};

/* The receipt for the first turn that a report tells. */
struct enclosed_receipt {
    int32_t serial;      /* 0 if there is none */
    const char *remarks; /* a sentence a line */
    struct order_list orders;
};

/* What the referee knows and a view does not. Zero or NULL leaves a thing out. */
struct report_facts {
    const char *game;
    const char *token;
    const char *link;               /* to the live table, for a letter */
    const char *referee;            /* its mail address */
    const char *const *players;     /* by seat: what to call whoever plays it */
    const char *deadline;           /* of the open turn, worded in the reader's zone */
    const char *ends;               /* the agreed end time, worded likewise */
    const struct document *preface; /* why this is sent again, say */
    const char *signing_key;

    /* These three count only once the game is over. */
    const struct digest *seed;
    const char *ledger;         /* for the replay page */
    const struct view *history; /* every turn from 0, as view_of_all gives it */
    int32_t history_count;

    int32_t chat_count;
    const struct chat_line *chat; /* only what this reader may see */
    struct order_list pending;    /* of all the reader's side, for the open turn */
    uint32_t ready;               /* a bit for each seat of that side that is ready */
    uint32_t delegated; /* a bit for each other seat that the reader commands */

    /* A seat's mail may tell of earlier turns too, oldest first. */
    const struct earlier_turn *earlier;
    int32_t earlier_count;
    const struct view *before; /* as things stood before all that is told */
    struct enclosed_receipt receipt;
    struct questions lapsed; /* still open when their turn was played */

    struct turn_hashes hashes; /* of the view's turn */
    const char *salt;          /* of a turn that was to be cut; "" if no cut came */
    const char *host_plays;    /* the name of a seat */
    const char *sealed;        /* the open turn's seal, while it waits to be rolled */
    bool is_to_cut;            /* the reader's cut is awaited */
    struct digest commitment;
    bool seed_chosen;     /* by the host */
    bool is_signed;       /* a proof block follows, with the commitment and the stamp */
    bool has_final_files; /* the replay and the ledger come with it */
    bool paused;
    bool on_screen;  /* for a terminal: nothing of mail or audits, and terse receipts */
    bool superseded; /* a later turn has been resolved, so nothing is asked */
    bool maps;
    bool omits_pages; /* neither the pad nor the replay is attached */
};

/* A bit for each seat whose orders the reader gives. */
static inline uint32_t seats_commanded(const struct view *view,
                                       const struct report_facts *facts)
{
    return view->seat == NONE ? 0 : facts->delegated | 1U << (uint32_t)view->seat;
}

/* Whether the reader's side can still give orders for the turn after the view's. */
static inline bool takes_orders(const struct view *view,
                                const struct report_facts *facts)
{
    return view->seat != NONE && view->game.board.to_move == view->side &&
           !facts->superseded && facts->sealed == NULL;
}

enum format {
    FORMAT_TEXT,
    FORMAT_HTML,
    FORMAT_MARKDOWN,
    FORMAT_BBCODE,
    FORMAT_DISCOURSE,
    FORMAT_JSON,
    FORMAT_PNG,
    FORMAT_PAD,
    FORMAT_REPLAY,
    FORMAT_COUNT
};

#define LAST_FORMAT_OF_POSTS FORMAT_DISCOURSE

bool format_named(const char *name, enum format *format);
const char *format_name(enum format format);

/* In any format of posts. */
const char *format_write(struct arena *arena, enum format format,
                         const struct document *document);

/* In CSS pixels. */
enum { REPORT_MAP_WIDTH = 640 };

/* What is left of the facts for this view: for the public, nothing private. */
struct report_facts facts_for(struct arena *arena, const struct view *view,
                              const struct report_facts *facts);

/* What comes with a report. */
struct enclosures {
    const char *picture; /* the map's address, or NULL to draw it in characters alone */
    const char *note;    /* of what is attached, or NULL */
};

struct document *report_document(const struct wording *wording, const struct view *view,
                                 const struct report_facts *facts,
                                 struct enclosures enclosures);

/* The blocks of a report that follow from its views alone: the stories, the forces, the
 * score and the luck. An audit looks for each of them in a saved mail. */
struct document *report_record(const struct wording *wording, const struct view *view,
                               const struct earlier_turn *earlier,
                               int32_t earlier_count);

/* The sentence that gives a turn's salt, or says that it had none. */
const char *report_of_cut(const struct wording *wording, int32_t turn,
                          const char *salt);

/* The gist of a turn, for a chat service. */
struct report_outline {
    const struct block *title;
    const char *lead;             /* whose move it is, or who has won */
    const struct document *story; /* with the score and the chat */
};

struct report_outline report_outline(const struct wording *wording,
                                     const struct view *view,
                                     const struct report_facts *facts);

/* Turn 0's report is the invitation, and the last turn's is the final report. Fails
 * for a format that this view cannot have: the public's pad, a running game's replay.
 */
bool report_write(const struct wording *wording, const struct view *view,
                  const struct report_facts *facts, enum format format,
                  struct bytes *written, struct fault *fault);

#endif
