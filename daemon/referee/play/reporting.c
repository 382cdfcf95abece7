#include "daemon/referee/play/reporting.h"

#include "daemon/match/cut_turns.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/cutting.h"
#include "daemon/referee/core/links.h"
#include "daemon/referee/play/ending.h"
#include "daemon/referee/play/pending.h"
#include "daemon/store/history.h"

/* No whole address reaches another player. */
static const char *const *player_names(const struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    const char **const names =
        ARENA_ARRAY(transaction->arena, const char *, loaded->seats.count);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const char *const address = loaded->seats.items[i].address;
        names[i] = seat_is_bot(&loaded->seats.items[i])
                       ? SAY(&transaction->wording, "desk.bot")
                       : channel_player_name(transaction, address);
    }
    return names;
}

enum chat_wanted { ALL_CHAT, UNHEARD_CHAT };

static void add_chat(const struct loaded_game *loaded, int32_t turn, int32_t seat,
                     enum chat_wanted wanted, struct report_facts *facts)
{
    const struct transaction *const transaction = loaded->transaction;
    int32_t count = 0;
    const struct chat_row *const rows = history_chat(
        transaction->store, transaction->arena, loaded->game.id, turn, &count);
    struct chat_line *const lines =
        ARENA_ARRAY(transaction->arena, struct chat_line, facts->chat_count + count);
    for (int32_t i = 0; i < facts->chat_count; i++) {
        lines[i] = facts->chat[i];
    }
    for (int32_t i = 0; i < count; i++) {
        /* The host's words have had a letter of their own. */
        if (rows[i].seat != NONE &&
            (rows[i].audience == 0 || seats_include(rows[i].audience, seat)) &&
            (wanted == ALL_CHAT || !rows[i].passed_on)) {
            lines[facts->chat_count++] =
                (struct chat_line){.seat = rows[i].seat,
                                   .text = rows[i].text,
                                   .is_private = rows[i].audience != 0};
        }
    }
    facts->chat = lines;
}

static void add_open_turn(struct loaded_game *loaded, int32_t seat,
                          struct report_facts *facts)
{
    facts->paused = loaded->game.state == GAME_PAUSED;
    if (loaded->game.state == GAME_RUNNING) {
        clock_schedule(loaded);
        facts->deadline = loaded_game_time(loaded, seat, loaded->game.deadline);
    }
    if (loaded->game.sealed != NULL && !game_is_over(&loaded->game)) {
        const struct digest seal = match_seal(loaded->match, loaded->game.sealed);
        facts->sealed = arena_string(loaded->transaction->arena, seal.hex);
        facts->is_to_cut = seats_include(loaded_game_awaited(loaded), seat);
    }
    if (seat == NONE) {
        return;
    }
    facts->token =
        channel_token(loaded->transaction->referee, loaded->seats.items[seat].address,
                      loaded_game_token(loaded, seat));
    facts->omits_pages |= facts->token == NULL;
    facts->link = link_of(loaded, seat);
    facts->delegated = loaded_game_commanded_by(loaded, seat) & ~seat_bit(seat);
    const int32_t side = loaded->seats.items[seat].side;
    if (side == loaded->game.to_move) {
        facts->pending = pending_load(loaded).orders;
        facts->ready = loaded_game_side(loaded, side) & ~loaded_game_awaited(loaded);
    }
}

static const char *salt_to_show(const struct match *match, int32_t turn)
{
    return match_is_for_cutting(match, turn) ? match->turns[turn].salt : NULL;
}

struct report_facts reporting_facts(struct loaded_game *loaded, int32_t turn,
                                    int32_t seat)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct match *const match = loaded->match;
    const struct game_row *const game = &loaded->game;
    struct report_facts facts = {
        .game = game->name,
        .hashes = match->turns[turn].hashes,
        .salt = salt_to_show(match, turn),
        .host_plays = game->host_plays,
        .commitment = match->turns[0].hashes.key,
        .seed = game_is_over(game) && turn == game->turn ? &match->terms.seed : NULL,
        .seed_chosen = game->seed_chosen,
        .signing_key = signer_public_key(transaction->referee->signer),
        .ends = game->ends == NEVER ? NULL : loaded_game_time(loaded, seat, game->ends),
        .superseded = turn < game->turn,
        .referee = transaction->settings->address,
        .players = seat == NONE ? NULL : player_names(loaded),
        .maps = transaction->settings->maps,
        .omits_pages = !transaction->settings->attachments};
    add_chat(loaded, turn, seat, ALL_CHAT, &facts);
    if (!facts.superseded) {
        add_open_turn(loaded, seat, &facts);
    }
    return facts;
}

static bool is_all_bots(const struct loaded_game *loaded, int32_t side)
{
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (loaded->seats.items[i].side == side &&
            !seat_is_bot(&loaded->seats.items[loaded_game_commander(loaded, i)])) {
            return false;
        }
    }
    return true;
}

bool moves_at_once(const struct loaded_game *loaded, int32_t side)
{
    return side != NONE && side != loaded_game_host_side(loaded) &&
           is_all_bots(loaded, side) && !is_all_bots(loaded, other_side(side));
}

static int32_t first_turn_told(const struct loaded_game *loaded)
{
    const struct played_turn *const turns = loaded->match->turns;
    int32_t turn = loaded->game.turn;
    while (turn > 1 && turns[turn].ruling == NULL && turns[turn - 1].ruling == NULL &&
           moves_at_once(loaded, turns[turn - 1].resolution.game.board.to_move)) {
        turn--;
    }
    return turn;
}

const char *reporting_add_news(struct loaded_game *loaded, int32_t seat,
                               struct report_facts *facts)
{
    struct transaction *const transaction = loaded->transaction;
    struct arena *const arena = transaction->arena;
    const struct match *const match = loaded->match;
    const int32_t first = first_turn_told(loaded);
    if (first == 0) {
        return NULL;
    }
    struct view *const before = ARENA_NEW(arena, struct view);
    *before = match_view(arena, match, first - 1, seat);
    facts->before = before;
    facts->earlier_count = loaded->game.turn - first;
    struct earlier_turn *const earlier =
        ARENA_ARRAY(arena, struct earlier_turn, facts->earlier_count);
    for (int32_t i = 0; i < facts->earlier_count; i++) {
        earlier[i] = (struct earlier_turn){match_view(arena, match, first + i, seat),
                                           match->turns[first + i].hashes,
                                           salt_to_show(match, first + i)};
    }
    facts->earlier = earlier;
    facts->chat_count = 0;
    for (int32_t turn = first; turn <= loaded->game.turn; turn++) {
        add_chat(loaded, turn, seat, UNHEARD_CHAT, facts);
    }
    facts->lapsed =
        questions_lapsed(transaction->store, arena, loaded->game.id, seat, first);

    struct held_receipt held;
    if (!held_receipt_load(transaction->store, arena, loaded->game.id, seat, &held) ||
        held.turn != first) {
        return NULL;
    }
    facts->receipt =
        (struct enclosed_receipt){held.serial, held.remarks, match->turns[first].given};
    return held.answers;
}

const char *reporting_ledger(struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    struct ledger_notes notes = {.signing_key =
                                     signer_public_key(transaction->referee->signer)};
    notes.acts = history_acts(transaction->store, transaction->arena, loaded->game.id,
                              &notes.act_count);
    return ledger_write(transaction->arena, loaded->match, &notes);
}

void reporting_add_history(struct loaded_game *loaded, struct report_facts *facts)
{
    if (!game_is_over(&loaded->game) || facts->superseded) {
        return;
    }
    struct arena *const arena = loaded->transaction->arena;
    const struct match *const match = loaded->match;
    struct view *const history = ARENA_ARRAY(arena, struct view, match->turn_count);
    for (int32_t turn = 0; turn < match->turn_count; turn++) {
        history[turn] = view_of_all(arena, &match->turns[turn].resolution);
    }
    facts->history = history;
    facts->history_count = match->turn_count;
}

void reporting_add_ending(struct loaded_game *loaded, struct report_facts *facts)
{
    reporting_add_history(loaded, facts);
    if (facts->history != NULL) {
        facts->ledger = reporting_ledger(loaded);
    }
}

static void send_one(struct loaded_game *loaded, int32_t seat,
                     const struct resending *why)
{
    struct transaction *const transaction = loaded->transaction;
    const int32_t turn = loaded->game.turn;
    const struct view view = match_view(transaction->arena, loaded->match, turn, seat);
    struct report_facts facts = reporting_facts(loaded, turn, seat);
    facts.preface = why->preface;
    facts.is_signed = true;
    const char *const answered = reporting_add_news(loaded, seat, &facts);
    reporting_add_history(loaded, &facts);
    const struct claim claim = {.kind = CLAIM_REPORT,
                                .match = loaded->match,
                                .templates = transaction->referee->templates,
                                .turn = turn,
                                .seat = seat,
                                .earlier = facts.earlier_count,
                                .serial = facts.receipt.serial};
    struct posting posting = {
        .claim = &claim, .answers = why->preface == NULL ? answered : why->answers};
    const bool awaited = seats_include(loaded_game_awaited(loaded), seat);
    posting.purpose =
        why->starts_clock && awaited && !facts.is_to_cut ? FOR_CLOCK : FOR_PLAYER;
    if (game_is_over(&loaded->game)) {
        ending_mark(&posting, why->bulk);
    }
    facts.has_final_files = posting.shared_files != NULL;
    facts.maps = facts.maps && why->bulk != BULK_TEXT_ALONE;
    posting.letter = letter_report(&transaction->wording, &view, &facts);
    if (why->bulk == BULK_TEXT_ALONE) {
        posting.letter.document = NULL;
    }
    post_to_seat(loaded, seat, &posting);
}

void resend_report(struct loaded_game *loaded, int32_t seat,
                   const struct resending *why)
{
    struct seat_row *const reader = &loaded->seats.items[seat];
    if (seat_is_bot(reader)) {
        return;
    }
    /* Each report has an arena of its own, so that many seats cost no more than one. */
    struct transaction *const whole = loaded->transaction;
    struct transaction part = transaction_part(whole);
    part.wording = channel_wording(&part, reader->address);
    loaded->transaction = &part;
    send_one(loaded, seat, why);
    cutting_ask(loaded, seat, why->starts_clock);
    loaded->transaction = whole;
    reader->first_letter = arena_string(whole->arena, reader->first_letter);
    reader->latest_letter = arena_string(whole->arena, reader->latest_letter);
    arena_free(part.arena);
}

void send_reports(struct loaded_game *loaded)
{
    const struct resending first_time = {.starts_clock = true};
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        resend_report(loaded, seat, &first_time);
    }
}

struct document *reporting_preface(struct transaction *transaction, enum tone tone,
                                   const char *text)
{
    struct document *const preface = document_new(transaction->arena);
    document_callout(preface, tone, text, NULL);
    return preface;
}
