/* The decisions due, in words. */
#ifndef DAEMON_REPORT_CHOICES_H
#define DAEMON_REPORT_CHOICES_H

#include "daemon/report/templates.h"
#include "rules/decisions.h"

struct choice {
    const char *question;
    const char *line;     /* to copy */
    const char *fallback; /* what `ready` alone does */
};

struct choice choice_of(const struct voice *voice, const struct board *board,
                        const struct decision *decision);

/* `seats` has a bit for each. */
struct decision_list decisions_of_seats(struct arena *arena, const struct view *view,
                                        uint32_t seats);

#endif
