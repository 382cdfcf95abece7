#include "daemon/desk/chores.h"

#include <strings.h>

#include "daemon/desk/clock.h"
#include "daemon/desk/founding.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/reporting.h"
#include "daemon/desk/turns.h"
#include "daemon/log.h"
#include "daemon/report/story.h"
#include "daemon/store/history.h"
#include "daemon/store/people.h"
#include "daemon/store/submissions.h"

static void record(const struct sitting *sitting, const char *what, const char *seat)
{
    history_add_act(
        sitting->job->store, sitting->game.id,
        (struct host_act){.turn = sitting->game.turn + 1, .what = what, .seat = seat});
}

bool chore_check_open(const struct sitting *sitting, struct fault *fault)
{
    return !game_is_over(&sitting->game) ||
           FAIL(fault, "%s is over", sitting->game.name);
}

bool chore_pause(struct sitting *sitting, struct fault *fault)
{
    const struct voice *const voice = &sitting->job->voice;
    if (!chore_check_open(sitting, fault)) {
        return false;
    }
    if (sitting->game.state == GAME_PAUSED) {
        return FAIL(fault, "%s is already paused", sitting->game.name);
    }
    record(sitting, "pause", NULL);
    pause_game(sitting, SAY(voice, "desk.cause.host"), EVERY_SEAT,
               SAY(voice, "desk.paused.host"));
    return true;
}

/* Never takes away time that an extension gave. */
static void give_whole_turn(struct sitting *sitting)
{
    const int64_t before = sitting->game.allowed;
    clock_restart(sitting);
    if (before > sitting->game.allowed) {
        clock_allow(sitting, before);
    }
}

bool chore_resume(struct sitting *sitting, struct fault *fault)
{
    struct job *const job = sitting->job;
    if (!chore_check_open(sitting, fault) || !sitting_replay(sitting, fault)) {
        return false;
    }
    if (sitting->game.state != GAME_PAUSED) {
        return FAIL(fault, "%s is not paused", sitting->game.name);
    }
    record(sitting, "resume", NULL);
    sitting->game.state = GAME_RUNNING;
    sitting->game.pause_cause = NULL;
    sitting->game.crashed = false;
    sitting->game.unsettled = true;
    give_whole_turn(sitting);
    const struct resending why = {
        .preface = reporting_preface(job, TONE_GOOD, SAY(&job->voice, "desk.resumed")),
        .starts_clock = true};
    for (int32_t seat = 0; seat < sitting->seats.count; seat++) {
        sitting->seats.items[seat].silences = 0;
        resend_report(sitting, seat, &why);
    }
    return true;
}

bool chore_extend(struct sitting *sitting, int64_t time, struct fault *fault)
{
    const struct job *const job = sitting->job;
    const struct game_row *const game = &sitting->game;
    if (!chore_check_open(sitting, fault)) {
        return false;
    }
    if (game->state == GAME_PAUSED) {
        return FAIL(fault, "%s is paused, so it has no deadline to extend", game->name);
    }
    record(sitting, "extend", NULL);
    clock_allow(sitting, (game->deadline > job->now ? game->deadline : job->now) +
                             (time != 0 ? time : game->turn_time));
    notify_seats(sitting, EVERY_SEAT,
                 &(struct news){.topic = SAY(&job->voice, "desk.topic.deadline"),
                                .text = SAY(&job->voice, "desk.extended")});
    return true;
}

static void change_hands(struct sitting *sitting, int32_t number, const char *address)
{
    struct job *const job = sitting->job;
    struct seat_row *const seat = &sitting->seats.items[number];
    if (strcasecmp(seat->address, address) == 0) {
        people_drop_aliases(job->store, address);
    }
    /* The pending orders stay, as the last receipt promised, until they are changed. */
    *seat = (struct seat_row){.name = seat->name,
                              .side = seat->side,
                              .side_name = seat->side_name,
                              .address = address,
                              .token_key = job_random(job, DIGEST_DIGITS),
                              .orders = seat->orders,
                              .serial = seat->serial,
                              .delegate = NONE};
    submissions_unready(job->store, sitting->game.id, number);
    outbox_drop_seat(job->store, sitting->game.id, number);
    sitting->game.unsent &= ~seat_bit(number);
    sitting->game.unsettled = true;
}

/* The turns before the latest, as that seat saw them, without their dice. */
static void story_so_far(struct sitting *sitting, int32_t seat,
                         struct document *document)
{
    const struct voice *const voice = &sitting->job->voice;
    for (int32_t turn = 1; turn < sitting->game.turn; turn++) {
        const struct view view = match_view(voice->arena, sitting->match, turn, seat);
        if (view.events.count > 0) {
            document_add(
                document, BLOCK_SUBHEADING,
                SAY(voice, "desk.story.turn", "turn", say_number(voice, turn)));
        }
        for (int32_t i = 0; i < view.events.count; i++) {
            document_item(document, story_sentence(voice, &view.game.board,
                                                   &view.events.items[i]));
        }
    }
}

bool chore_replace(struct sitting *sitting, int32_t seat, const char *address,
                   struct fault *fault)
{
    struct job *const job = sitting->job;
    const char *const name = sitting->seats.items[seat].name;
    if (!chore_check_open(sitting, fault) ||
        !player_address_check(job, address, sitting->game.forum, fault) ||
        !sitting_replay(sitting, fault)) {
        return false;
    }
    record(sitting, "replace-player", name);
    change_hands(sitting, seat, address);
    give_whole_turn(sitting);
    struct document *const preface = reporting_preface(
        job, TONE_PLAIN, SAY(&job->voice, "desk.newcomer", "seat", name));
    story_so_far(sitting, seat, preface);
    resend_report(sitting, seat,
                  &(struct resending){.preface = preface, .starts_clock = true});
    notify_seats(sitting, ~seat_bit(seat),
                 &(struct news){.topic = SAY(&job->voice, "desk.topic.new-player"),
                                .text = SAY(&job->voice,
                                            string_equals(address, BOT_ADDRESS)
                                                ? "desk.replaced-by-bot"
                                                : "desk.replaced",
                                            "seat", name)});
    return true;
}

/* With no last turn there is no report and no ledger, so the seed goes out by itself.
 */
static void abandon(struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    sitting->game.state = GAME_CALLED_OFF;
    sitting->game.pause_cause = NULL;
    outbox_drop_reminders(sitting->job->store, sitting->game.id, EVERY_SEAT);
    notify_seats(sitting, EVERY_SEAT,
                 &(struct news){
                     .topic = SAY(voice, "desk.topic.abandoned"),
                     .text = SAY(voice, "desk.abandoned", "seed", sitting->game.seed)});
}

bool chore_end(struct sitting *sitting, struct fault *fault)
{
    if (!chore_check_open(sitting, fault)) {
        return false;
    }
    record(sitting, "end", NULL);
    if (sitting->game.crashed || !turns_close(sitting, CLOSING_BY_HOST, fault)) {
        log_warning("%s cannot be played, so it ends with no final report",
                    sitting->game.name);
        abandon(sitting);
    }
    return true;
}

void chore_restored(struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    if (!game_is_over(&sitting->game)) {
        record(sitting, "restore", NULL);
        pause_game(sitting, SAY(voice, "desk.cause.restored"), EVERY_SEAT,
                   SAY(voice, "desk.paused.restored", "turn",
                       say_number(voice, sitting->game.turn)));
    }
}
