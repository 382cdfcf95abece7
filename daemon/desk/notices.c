#include "daemon/desk/notices.h"

#include "daemon/desk/clock.h"
#include "daemon/log.h"

const char *notice_standing(const struct sitting *sitting, int32_t seat)
{
    const struct voice *const voice = &sitting->job->voice;
    if (game_is_over(&sitting->game)) {
        return SAY(voice, "desk.standing.over");
    }
    if (sitting->game.state == GAME_PAUSED) {
        return SAY(voice, "desk.standing.paused");
    }
    const uint32_t awaited = sitting_awaited(sitting);
    const char *const turn = say_number(voice, sitting->game.turn + 1);
    const char *const deadline = sitting_time(sitting, seat, sitting->game.deadline);
    if (awaited == 0) {
        return SAY(voice, "desk.standing.ready", "turn", turn);
    }
    return seats_include(awaited, seat)
               ? SAY(voice, "desk.standing.yours", "turn", turn, "deadline", deadline)
               : SAY(voice, "desk.standing.theirs", "turn", turn, "deadline", deadline,
                     "seats", sitting_seat_names(sitting, awaited));
}

static struct document *body_of(struct job *job, const struct news *news)
{
    struct document *const body = document_new(job->arena);
    document_add(body, BLOCK_PARAGRAPH, news->text);
    if (news->more != NULL) {
        document_append(body, news->more);
    }
    return body;
}

void notify_seat(struct sitting *sitting, int32_t seat, const struct news *news)
{
    struct job *const job = sitting->job;
    clock_schedule(sitting);
    const bool awaited = seats_include(sitting_awaited(sitting), seat) &&
                         sitting->game.state == GAME_RUNNING;
    struct document *const body = body_of(job, news);
    document_callout(body, awaited ? TONE_ACT : TONE_PLAIN,
                     notice_standing(sitting, seat), NULL);
    const struct notice notice = {.game = sitting->game.name,
                                  .token = sitting_token(sitting, seat),
                                  .topic = news->topic,
                                  .body = body};
    post_to_seat(sitting, seat,
                 &(struct posting){.letter = letter_notice(&job->voice, &notice),
                                   .purpose = news->purpose == FOR_CLOCK && !awaited
                                                  ? FOR_PLAYER
                                                  : news->purpose,
                                   .answers = news->answers});
}

void notify_seats(struct sitting *sitting, uint32_t seats, const struct news *news)
{
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        if (seats_include(seats, i)) {
            notify_seat(sitting, i, news);
        }
    }
}

void notify_address(struct job *job, const char *address, const char *token,
                    const struct news *news)
{
    const struct notice notice = {
        .token = token, .topic = news->topic, .body = body_of(job, news)};
    post_to_address(job, address, token,
                    &(struct posting){.letter = letter_notice(&job->voice, &notice),
                                      .purpose = news->purpose,
                                      .answers = news->answers});
}

void alert_host(struct job *job, const char *topic, const char *text)
{
    log_warning("%s", text);
    if (job->settings->host_address != NULL) {
        notify_address(
            job, job->settings->host_address, NULL,
            &(struct news){.topic = topic, .text = text, .purpose = FOR_HOST});
    }
}

void pause_game(struct sitting *sitting, const char *cause, uint32_t seats,
                const char *for_players)
{
    sitting->game.state = GAME_PAUSED;
    sitting->game.pause_cause = cause;
    outbox_drop_reminders(sitting->job->store, sitting->game.id, EVERY_SEAT);
    notify_seats(sitting, seats,
                 &(struct news){.topic = SAY(&sitting->job->voice, "desk.topic.paused"),
                                .text = for_players});
}

void halt_game(struct sitting *sitting, const char *cause, uint32_t seats,
               const char *for_players)
{
    const struct voice *const voice = &sitting->job->voice;
    const char *const name = sitting->game.name;
    if (sitting->game.state == GAME_RUNNING) {
        pause_game(sitting, cause, seats, for_players);
        alert_host(sitting->job, SAY(voice, "desk.topic.alert-paused", "game", name),
                   SAY(voice, "desk.alert.paused", "game", name, "cause", cause));
    }
}

void halt_for_fault(struct sitting *sitting, const struct fault *fault)
{
    const struct voice *const voice = &sitting->job->voice;
    /* A failing store looks like a broken game, but is only to be tried again. */
    if (!store_failed(sitting->job->store)) {
        halt_game(sitting, SAY(voice, "desk.cause.fault", "fault", fault->message),
                  EVERY_SEAT, SAY(voice, "desk.paused.fault"));
    }
}
