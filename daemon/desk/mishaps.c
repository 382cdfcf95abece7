#include "daemon/desk/mishaps.h"

#include "daemon/desk/notices.h"
#include "daemon/desk/suspect.h"
#include "daemon/desk/token.h"
#include "daemon/desk/unvouched.h"
#include "daemon/files.h"
#include "daemon/home.h"
#include "daemon/log.h"
#include "daemon/store/history.h"

void mishap_quarantine(struct job *job, const struct incoming *incoming)
{
    const char *const folder = home_path(job->arena, job->desk->home, HOME_QUARANTINE);
    const struct digest digest = digest_of(incoming->row.raw);
    const char *const path =
        string_format(job->arena, "%s/%.16s.eml", folder, digest.hex);
    struct fault fault;
    if (!folder_make(folder, 0700, &fault) ||
        !file_write(path, incoming->row.raw, 0600, &fault)) {
        store_fail(job->store, &fault);
        return;
    }
    const char *const text =
        SAY(&job->voice, "desk.alert.quarantine", "from", incoming->mail.from, "cause",
            incoming->broke, "file", path);
    if (unvouched_may_answer(job, incoming->mail.from, "quarantine")) {
        alert_host(job, SAY(&job->voice, "desk.topic.quarantine"), text);
    } else {
        log_warning("%s", text);
    }
}

void mishap_undeliverable(struct job *job, int64_t game, int32_t seat,
                          const char *cause)
{
    struct sitting *const sitting = sitting_open(job, game);
    if (sitting == NULL) {
        return;
    }
    const struct seat_row *const player = &sitting->seats.items[seat];
    const char *const for_host =
        SAY(&job->voice, "desk.cause.undeliverable", "seat", player->name, "address",
            player->address, "cause", tokens_blot(job->arena, cause));
    if (sitting->game.state != GAME_RUNNING ||
        player->resignation == RESIGNATION_MADE) {
        log_warning("%s: %s", sitting->game.name, for_host);
        return;
    }
    halt_game(sitting, for_host, ~seat_bit(seat),
              SAY(&job->voice, "desk.paused.undeliverable", "seat", player->name));
    sitting_save(sitting);
}

void mishap_lost_turn(struct sitting *sitting, int32_t seat, int32_t turn)
{
    struct job *const job = sitting->job;
    struct game_row *const game = &sitting->game;
    if (turn <= game->lost_turn) {
        return;
    }
    game->lost_turn = turn;
    const char *const lost = say_number(&job->voice, turn);
    const char *const cause = SAY(&job->voice, "desk.cause.lost-turn", "seat",
                                  sitting->seats.items[seat].name, "lost", lost, "turn",
                                  say_number(&job->voice, game->turn));
    if (game->state == GAME_RUNNING) {
        /* The files were put back by hand, so the ledger does not yet say so. */
        history_add_act(job->store, game->id,
                        (struct host_act){.turn = game->turn + 1, .what = "restore"});
        halt_game(sitting, cause, EVERY_SEAT,
                  SAY(&job->voice, "desk.paused.restored", "turn",
                      say_number(&job->voice, game->turn)));
    } else if (game->state == GAME_PAUSED) {
        game->pause_cause = cause;
        alert_host(
            job, SAY(&job->voice, "desk.topic.alert-paused", "game", game->name),
            SAY(&job->voice, "desk.alert.paused", "game", game->name, "cause", cause));
    }
}

static void set_aside(struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    const char *const cause = SAY(voice, "desk.cause.crash");
    sitting->game.crashed = true;
    if (sitting->game.state == GAME_RUNNING) {
        halt_game(sitting, cause, EVERY_SEAT, SAY(voice, "desk.paused.fault"));
    } else {
        log_warning("%s: %s", sitting->game.name, cause);
    }
    sitting_save(sitting);
}

bool desk_take_over(struct desk *desk, struct fault *fault)
{
    const int64_t game = suspect_noted(desk->home);
    if (game != 0) {
        struct job job = job_begin(desk, ACCESS_WRITE);
        struct sitting *const sitting = sitting_open(&job, game);
        if (sitting != NULL) {
            set_aside(sitting);
        }
        if (!job_commit(&job, fault)) {
            return false;
        }
    }
    suspect_forget(desk->home);
    suspect_watch(desk->home);
    return true;
}
