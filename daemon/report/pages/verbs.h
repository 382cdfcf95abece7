/* The buttons of the pages, and which of them are worth showing for each thing. */
#ifndef DAEMON_REPORT_PAGES_VERBS_H
#define DAEMON_REPORT_PAGES_VERBS_H

#include "daemon/report/json/json.h"
#include "rules/engine/decisions.h"

struct pad_verb {
    const char *name;  /* templates/ has its label as `pad.verb.NAME` */
    const char *takes; /* what the player then picks, or NULL */
    enum order_kind kind;
    int32_t choice; /* the order's formation, compass, class or works */
};

enum { MOST_PAD_VERBS = 64 };

/* NULL if there is none. */
const struct pad_verb *pad_verb_numbered(uint32_t number);
const struct pad_verb *pad_verb_named(const char *name);

/* Its order for one of the side's subjects, with no place or target yet. */
struct order pad_verb_order(const struct view *view, const struct pad_verb *verb,
                            struct ref subject);

/* Whether the rules mark out ground for it. */
bool pad_verb_places(const struct pad_verb *verb);

/* The set of those that write this kind of order: a bit for each one's number. */
uint64_t verbs_for(enum order_kind kind);

/* Sets of verbs. */
struct offers {
    uint64_t *units;
    uint64_t *markers;
    uint64_t *objectives;
    uint64_t *terrain;
    uint64_t side; /* orders with no subject */
    struct decision_list decisions;
};

/* For the seats in `commanded`. A side that must wait is offered its next turn's. */
struct offers verbs_offered(struct arena *arena, const struct view *view,
                            uint32_t commanded);

uint64_t verbs_of_subject(const struct offers *offers, struct ref subject);

/* By number. One that nothing is offered is null. */
json_t *verbs_json(const struct wording *wording, const struct board *board,
                   const struct offers *offers);

#endif
