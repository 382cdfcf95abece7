#include "daemon/referee/host/interludes.h"

#include "daemon/os/log.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/play/orders.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/receipts.h"
#include "daemon/referee/play/turns.h"
#include "daemon/referee/core/take_back.h"
#include "parser/stored/canonical.h"
#include "parser/stored/ruling_text.h"

/* Those of the orders that a person answers for from that seat, as they would type
 * them; or NULL. */
static const char *lines_for(const struct loaded_game *loaded, int32_t seat,
                             struct order_list orders)
{
    struct arena *const arena = loaded->transaction->arena;
    struct text lines = text_new(arena);
    for (int32_t i = 0; i < orders.count; i++) {
        if (loaded_game_commander(loaded, orders.items[i].seat) == seat) {
            text_addf(
                &lines, "%s\n",
                canonical_order(arena, loaded->match->scenario, &orders.items[i]));
        }
    }
    return lines.length > 0 && !seat_is_bot(&loaded->seats.items[seat]) ? lines.data
                                                                        : NULL;
}

/* They are read afresh, so that a receipt shows any that the table now forbids. */
static void carry_over(struct loaded_game *loaded, struct order_list orders,
                       const char *remark)
{
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        const char *const lines = lines_for(loaded, seat, orders);
        if (lines != NULL) {
            orders_take(loaded, &(struct writing){
                                    .seat = seat, .text = lines, .remark = remark});
        }
    }
}

static void hand_back(struct loaded_game *loaded, struct order_list orders)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const char *const turn = say_number(wording, loaded->game.turn);
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        const char *const lines = lines_for(loaded, seat, orders);
        if (lines != NULL) {
            struct document *const more = document_new(wording->arena);
            document_add(more, BLOCK_LINES, lines);
            notify_seat(
                loaded, seat,
                &(struct news){.topic = SAY(wording, "interlude.topic.unplayed"),
                               .text = SAY(wording, "interlude.unplayed", "turn", turn),
                               .more = more});
        }
    }
}

bool interlude_play(struct loaded_game *loaded, const struct ruling *ruling,
                    struct fault *fault)
{
    struct transaction *const transaction = loaded->transaction;
    const struct wording *const wording = &transaction->wording;
    const struct order_list pending = pending_load(loaded).orders;
    const uint32_t askers =
        take_back_holds_turn(&loaded->game) && ruling->taken_back == 0 ? EVERY_SEAT : 0;
    const int32_t stands = loaded->game.turn;
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        loaded->seats.items[seat].ready = false;
        receipts_release(loaded, seat);
        questions_lapse(transaction->store, loaded->game.id, seat, stands + 1);
    }
    if (!match_play(loaded->match,
                    ruling_write(transaction->arena, loaded->match->scenario, ruling),
                    fault)) {
        return false;
    }
    turns_open(loaded);
    log_info("%s: turn %d is a %s", loaded->game.name, loaded->game.turn,
             ruling->taken_back != 0 ? "take-back" : "ruling");
    notify_seats(loaded, askers,
                 &(struct news){.topic = SAY(wording, "take-back.topic.stands", "turn",
                                             say_number(wording, stands)),
                                .text = SAY(wording, "take-back.overruled")});
    if (ruling->taken_back != 0 || ruling->ends_game) {
        hand_back(loaded, pending);
    } else {
        carry_over(loaded, pending, SAY(wording, "interlude.kept"));
    }
    if (ruling->taken_back != 0) {
        carry_over(loaded, loaded->match->turns[ruling->taken_back].given,
                   SAY(wording, "interlude.given-back", "turn",
                       say_number(wording, ruling->taken_back)));
    }
    return true;
}

void interlude_take_back(struct loaded_game *loaded)
{
    struct fault fault;
    if (!loaded_game_replay(loaded, &fault) ||
        !interlude_play(loaded, &(struct ruling){.taken_back = loaded->game.asked_turn},
                        &fault)) {
        halt_for_fault(loaded, &fault);
    }
}
