/* The moving side's orders for the open turn, and how one message changes them. */
#ifndef DAEMON_REFEREE_PLAY_PENDING_H
#define DAEMON_REFEREE_PLAY_PENDING_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/report/sections/receipt.h"
#include "daemon/store/submissions.h"

struct pending {
    struct order_list orders; /* seats in the scenario's order, each as written */
    uint32_t ready;           /* a bit for each seat that has said so */
};

/* The game must have been replayed. */
struct pending pending_load(const struct loaded_game *loaded);

/* As if `writer` had said `cancel` for the seats that it commands. */
void pending_withdraw(const struct loaded_game *loaded, int32_t writer,
                      struct pending *pending);

/* Gives a bit for each seat whose orders this changed. */
uint32_t pending_save(struct loaded_game *loaded, const struct pending *pending);

/* Applies the orders, cancels and `ready` of `receipt->lines`, and adds to the receipt
 * what was refused. `view` is the writer's. */
void pending_apply(const struct wording *wording, const struct view *view,
                   const struct submission *submission, struct pending *pending,
                   struct receipt *receipt);

/* Applies all that was written for this turn afresh, by date. */
struct pending pending_rebuild(const struct loaded_game *loaded);

bool lines_include(struct order_lines lines, enum line_kind kind);

/* `kinds` has a bit for each line_kind. */
bool lines_are_only(struct order_lines lines, uint32_t kinds);

#endif
