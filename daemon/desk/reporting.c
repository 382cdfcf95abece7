#include "daemon/desk/reporting.h"

#include <string.h>

#include "daemon/desk/clock.h"
#include "daemon/desk/pending.h"
#include "daemon/store/history.h"

/* The part before the @, so that no whole address reaches another player. */
static const char *const *player_names(const struct sitting *sitting)
{
    const struct job *const job = sitting->job;
    const char **const names =
        ARENA_ARRAY(job->arena, const char *, sitting->seats.count);
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        const char *const address = sitting->seats.items[i].address;
        names[i] = seat_is_bot(&sitting->seats.items[i])
                       ? SAY(&job->voice, "desk.bot")
                       : arena_substring(job->arena, address, strcspn(address, "@"));
    }
    return names;
}

static void add_chat(const struct sitting *sitting, int32_t turn, int32_t seat,
                     struct report_facts *facts)
{
    const struct job *const job = sitting->job;
    int32_t count = 0;
    const struct chat_row *const rows =
        history_chat(job->store, job->arena, sitting->game.id, turn, &count);
    struct chat_line *const lines = ARENA_ARRAY(job->arena, struct chat_line, count);
    for (int32_t i = 0; i < count; i++) {
        if (rows[i].audience == 0 || seats_include(rows[i].audience, seat)) {
            lines[facts->chat_count++] =
                (struct chat_line){.seat = rows[i].seat,
                                   .text = rows[i].text,
                                   .is_private = rows[i].audience != 0};
        }
    }
    facts->chat = lines;
}

static void add_open_turn(struct sitting *sitting, int32_t seat,
                          struct report_facts *facts)
{
    facts->paused = sitting->game.state == GAME_PAUSED;
    if (sitting->game.state == GAME_RUNNING) {
        clock_schedule(sitting);
        facts->deadline = sitting_time(sitting, seat, sitting->game.deadline);
    }
    if (seat == NONE) {
        return;
    }
    facts->token = sitting_token(sitting, seat);
    facts->delegated = sitting_commanded_by(sitting, seat) & ~seat_bit(seat);
    const int32_t side = sitting->seats.items[seat].side;
    if (side == sitting->game.to_move) {
        facts->pending = pending_load(sitting).orders;
        facts->ready = sitting_side(sitting, side) & ~sitting_awaited(sitting);
    }
}

struct report_facts reporting_facts(struct sitting *sitting, int32_t turn, int32_t seat)
{
    const struct job *const job = sitting->job;
    const struct match *const match = sitting->match;
    const struct game_row *const game = &sitting->game;
    struct report_facts facts = {
        .game = game->name,
        .marks = match->turns[turn].marks,
        .commitment = match->turns[0].marks.key,
        .seed = game_is_over(game) && turn == game->turn ? &match->terms.seed : NULL,
        .seed_chosen = game->seed_chosen,
        .signing_key = signer_public_key(job->desk->signer),
        .ends = game->ends == NEVER ? NULL : sitting_time(sitting, seat, game->ends),
        .superseded = turn < game->turn,
        .referee = job->settings->address,
        .players = seat == NONE ? NULL : player_names(sitting),
        .maps = job->settings->maps};
    add_chat(sitting, turn, seat, &facts);
    if (!facts.superseded) {
        add_open_turn(sitting, seat, &facts);
    }
    return facts;
}

const char *reporting_ledger(struct sitting *sitting)
{
    const struct job *const job = sitting->job;
    struct ledger_notes notes = {.signing_key = signer_public_key(job->desk->signer)};
    notes.acts =
        history_acts(job->store, job->arena, sitting->game.id, &notes.act_count);
    return ledger_write(job->arena, sitting->match, &notes);
}

void reporting_add_ending(struct sitting *sitting, struct report_facts *facts)
{
    if (!game_is_over(&sitting->game) || facts->superseded) {
        return;
    }
    struct arena *const arena = sitting->job->arena;
    const struct match *const match = sitting->match;
    struct view *const history = ARENA_ARRAY(arena, struct view, match->turn_count);
    for (int32_t turn = 0; turn < match->turn_count; turn++) {
        history[turn] = view_of_all(arena, &match->turns[turn].resolution);
    }
    facts->history = history;
    facts->history_count = match->turn_count;
    facts->ledger = reporting_ledger(sitting);
}

static enum format forum_format_of(const struct game_row *game)
{
    enum format format = FORMAT_TEXT;
    format_named(game->forum_format, &format);
    return format;
}

static void send_one(struct sitting *sitting, int32_t seat, const struct resending *why)
{
    struct job *const job = sitting->job;
    const int32_t turn = sitting->game.turn;
    const struct view view = match_view(job->arena, sitting->match, turn, seat);
    struct report_facts facts = reporting_facts(sitting, turn, seat);
    facts.preface = why->preface;
    reporting_add_ending(sitting, &facts);
    const struct claim claim = {.kind = CLAIM_REPORT,
                                .match = sitting->match,
                                .templates = job->desk->templates,
                                .turn = turn,
                                .seat = seat};
    struct posting posting = {.claim = &claim, .answers = why->answers};
    if (seat == NONE) {
        posting.purpose = FOR_FORUM;
        posting.letter = letter_forum_post(&job->voice, &view, &facts,
                                           forum_format_of(&sitting->game));
        post_to_forum(sitting, &posting);
        return;
    }
    const bool awaited = seats_include(sitting_awaited(sitting), seat);
    posting.purpose = why->starts_clock && awaited ? FOR_CLOCK : FOR_PLAYER;
    posting.letter = letter_report(&job->voice, &view, &facts);
    post_to_seat(sitting, seat, &posting);
}

void resend_report(struct sitting *sitting, int32_t seat, const struct resending *why)
{
    if (!seat_is_bot(&sitting->seats.items[seat])) {
        send_one(sitting, seat, why);
    }
}

void send_reports(struct sitting *sitting)
{
    const struct resending first_time = {.starts_clock = true};
    for (int32_t seat = 0; seat < sitting->seats.count; seat++) {
        resend_report(sitting, seat, &first_time);
    }
    if (sitting->game.forum != NULL) {
        send_one(sitting, NONE, &first_time);
    }
}

struct document *reporting_preface(struct job *job, enum tone tone, const char *text)
{
    struct document *const preface = document_new(job->arena);
    document_callout(preface, tone, text, NULL);
    return preface;
}
