#include "daemon/referee/play/requests.h"

#include "daemon/os/duration.h"
#include "daemon/os/time_zone.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/links.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/core/take_back.h"
#include "daemon/store/people.h"
#include "daemon/wording/calendar.h"
#include "rules/engine/estimate_action.h"
#include "rules/advice/order_ways.h"
#include "rules/combat/attack.h"
#include "rules/model/scratch_dice.h"
#include "rules/turn/target.h"

enum { LONGEST_ABSENCE_DAYS = 90, MOST_ODDS = 10 };

/* Enough to learn whether a unit gets into a fight. */
enum { SOUNDING_TRIALS = 8 };

struct request {
    struct loaded_game *loaded;
    const struct wording *wording;
    int32_t seat;
    struct seat_row *writer;
    const struct order_line *line;
    struct receipt *receipt;
    const struct writing *writing;
    bool asked_before; /* to resign, in an earlier message */
    /* By team-mate, so that each gets one letter however many lines are for them. */
    struct document *told[LIMIT_SEATS];
};

static void note(const struct request *request, const char *text)
{
    receipt_note(request->wording->arena, request->receipt, text);
}

static void refuse(const struct request *request, const char *cause)
{
    receipt_refuse(request->wording->arena, request->receipt, request->line, cause);
}

static uint32_t team_mates(const struct request *request)
{
    return loaded_game_side(request->loaded, request->writer->side) &
           ~seat_bit(request->seat);
}

static void pass_on(struct request *request, uint32_t seats, const char *text)
{
    for (int32_t i = 0; i < request->loaded->seats.count; i++) {
        if (seats_include(seats, i)) {
            if (request->told[i] == NULL) {
                request->told[i] = document_new(request->wording->arena);
            }
            document_add(request->told[i], BLOCK_PARAGRAPH, text);
        }
    }
}

static bool would_come_back(const struct request *request, int32_t deputy)
{
    while (deputy != NONE && deputy != request->seat) {
        deputy = request->loaded->seats.items[deputy].delegate;
    }
    return deputy == request->seat;
}

/* The built-in opponent has already written this turn, but not for these units. */
static void rouse_bot(const struct request *request)
{
    struct loaded_game *const loaded = request->loaded;
    struct seat_row *const commander =
        &loaded->seats.items[loaded_game_commander(loaded, request->seat)];
    if (commander != request->writer && seat_is_bot(commander)) {
        commander->ready = false;
        loaded->game.unsettled = true;
    }
}

static void delegate(struct request *request)
{
    const struct wording *const wording = request->wording;
    const int32_t deputy = request->line->seat;
    const int32_t former = request->writer->delegate;
    const char *const name = request->writer->name;
    if (deputy != NONE && !seats_include(team_mates(request), deputy)) {
        refuse(request, SAY(wording, "desk.refused.no-team-mate"));
        return;
    }
    if (would_come_back(request, deputy)) {
        refuse(request, SAY(wording, "desk.refused.delegated-back", "seat",
                            request->loaded->seats.items[deputy].name));
        return;
    }
    request->writer->delegate = deputy;
    rouse_bot(request);
    if (former != NONE && former != deputy) {
        pass_on(request, seat_bit(former),
                SAY(wording, "desk.mate.takes-back", "seat", name));
    }
    if (deputy == NONE) {
        note(request, SAY(wording, "desk.note.in-command"));
        return;
    }
    note(request, SAY(wording, "desk.note.delegated", "seat",
                      request->loaded->seats.items[deputy].name));
    if (former != deputy) {
        pass_on(request, seat_bit(deputy),
                SAY(wording, "desk.mate.delegates", "seat", name));
    }
}

static void come_back(const struct request *request)
{
    struct loaded_game *const loaded = request->loaded;
    const int64_t fresh = loaded->transaction->now + loaded->game.turn_time;
    const int64_t kept = fresh < loaded->game.deadline ? fresh : loaded->game.deadline;
    request->writer->away_until = 0;
    if (loaded->game.allowed < loaded->game.deadline) {
        clock_allow(loaded, kept > loaded->game.allowed ? kept : loaded->game.allowed);
    }
    note(request, SAY(request->wording, "desk.note.back"));
}

static void go_away(struct request *request)
{
    struct loaded_game *const loaded = request->loaded;
    const struct wording *const wording = request->wording;
    const int64_t now = loaded->transaction->now;
    struct date date;
    if (!calendar_read(wording->arena, request->line->words,
                       loaded_game_zone(loaded, request->seat), now, &date)) {
        refuse(request, SAY(wording, "desk.refused.date"));
        return;
    }
    if (date.end < now || date.start > now + (int64_t)LONGEST_ABSENCE_DAYS * DAY) {
        refuse(request, SAY(wording, "desk.refused.absence", "days",
                            say_number(wording, LONGEST_ABSENCE_DAYS)));
        return;
    }
    const int64_t after_a_turn = date.start + loaded->game.turn_time;
    const int64_t until = after_a_turn > date.end ? after_a_turn : date.end;
    if (until != request->writer->away_until) {
        request->writer->away_until = until;
        clock_allow(loaded, loaded->game.allowed);
        pass_on(request, ~seat_bit(request->seat),
                SAY(wording, "desk.mate.away", "seat", request->writer->name, "date",
                    request->line->words));
    }
    note(request, SAY(wording, "desk.note.away", "time",
                      loaded_game_time(loaded, request->seat, until)));
}

static void set_zone(const struct request *request)
{
    const char *const zone =
        time_zone_find(request->wording->arena, request->line->words);
    if (zone == NULL) {
        refuse(request, SAY(request->wording, "desk.refused.zone"));
        return;
    }
    people_set_zone(request->loaded->transaction->store, request->writer->address,
                    zone);
    note(request, SAY(request->wording, "desk.note.zone", "zone", zone));
}

static void add_alias(const struct request *request)
{
    const char *const alias = request->line->words;
    struct fault fault;
    const struct channel *const channel =
        channel_of(request->loaded->transaction->referee, request->writer->address);
    /* Or a forwarded mail, which has both, would turn its link into a way to reply. */
    if (request->writing->on_web) {
        refuse(request, SAY(request->wording, "web.refused.alias"));
        return;
    }
    if (!channel->check_address(alias, &fault)) {
        refuse(request, SAY(request->wording, "desk.refused.alias"));
        return;
    }
    people_add_alias(request->loaded->transaction->store, request->writer->address,
                     alias);
    note(request, SAY(request->wording, "desk.note.alias", "alias", alias, "address",
                      request->writer->address));
}

/* A team-mate who plays on takes the units, and those delegated to this seat go home.
 */
static void leave_the_game(struct request *request)
{
    struct loaded_game *const loaded = request->loaded;
    struct seat_row *const seats = loaded->seats.items;
    const uint32_t mates = team_mates(request);
    int32_t heir = NONE;
    for (int32_t i = loaded->seats.count - 1; i >= 0; i--) {
        if (seats_include(mates, i) && seats[i].resignation != RESIGNATION_MADE) {
            heir = i;
            if (loaded_game_commander(loaded, i) ==
                loaded_game_commander(loaded, request->seat)) {
                seats[i].delegate = NONE;
            }
        }
    }
    request->writer->resignation = RESIGNATION_MADE;
    request->writer->delegate = heir;
    rouse_bot(request);
    if (heir == NONE) {
        note(request, SAY(request->wording, "desk.note.resigned"));
        return;
    }
    const char *const handed = SAY(request->wording, "desk.mate.resigns", "seat",
                                   request->writer->name, "heir", seats[heir].name);
    note(request, handed);
    pass_on(request, mates, handed);
}

static void resign(struct request *request)
{
    const bool confirmed =
        request->asked_before || (request->line->kind == LINE_RESIGN_CONFIRMED &&
                                  request->writer->resignation == RESIGNATION_ASKED);
    if (request->writer->resignation == RESIGNATION_MADE) {
        return;
    }
    if (confirmed) {
        leave_the_game(request);
    } else {
        request->writer->resignation = RESIGNATION_ASKED;
    }
}

/* From the side to move, it may have been meant for an order, so `ready` must wait. */
static void ask_to_take_back(const struct request *request)
{
    bool is_in_vain = false;
    const char *const answer =
        take_back_ask(request->loaded, request->seat, &is_in_vain);
    if (is_in_vain && request->writer->side == request->loaded->game.to_move &&
        request->loaded->game.sealed == NULL) {
        refuse(request, answer);
        return;
    }
    note(request, answer);
    if (*request->line->words != '\0') {
        note(request,
             SAY(request->wording, "take-back.rest", "words", request->line->words));
    }
}

static void answer_take_back(const struct request *request)
{
    const bool allows = request->line->kind == LINE_ALLOW;
    const int32_t host_side = loaded_game_host_side(request->loaded);
    /* Or a host who plays could have a second roll for the asking. */
    if (allows && request->writing->by_host &&
        host_side == other_side(request->writer->side)) {
        refuse(request, SAY(request->wording, "take-back.refused.by-host"));
    } else {
        note(request, take_back_answer(request->loaded, request->seat, allows));
    }
}

static void apply_one(struct request *request)
{
    switch (request->line->kind) {
    case LINE_DELEGATE:
        delegate(request);
        break;
    case LINE_AWAY:
        if (*request->line->words == '\0') {
            come_back(request);
        } else {
            go_away(request);
        }
        break;
    case LINE_ALIAS:
        add_alias(request);
        break;
    case LINE_NEW_LINK:
        note(request, link_renew(request->loaded, request->seat));
        break;
    case LINE_TAKE_BACK:
        ask_to_take_back(request);
        break;
    case LINE_ALLOW:
    case LINE_REFUSE:
        answer_take_back(request);
        break;
    case LINE_RESIGN:
    case LINE_RESIGN_CONFIRMED:
        resign(request);
        break;
    default:
        break;
    }
}

void requests_apply(struct loaded_game *loaded, const struct writing *writing,
                    struct receipt *receipt)
{
    const int32_t seat = writing->seat;
    struct seat_row *const writer = &loaded->seats.items[seat];
    const struct order_lines lines = receipt->lines;
    struct request request = {.loaded = loaded,
                              .wording = &loaded->transaction->wording,
                              .seat = seat,
                              .writer = writer,
                              .receipt = receipt,
                              .writing = writing,
                              .asked_before = writer->resignation == RESIGNATION_ASKED};
    /* The zone comes first, since a date in the same message is read in it. */
    for (int32_t i = lines.count - 1; i >= 0 && request.line == NULL; i--) {
        if (lines.items[i].kind == LINE_TIME_ZONE) {
            request.line = &lines.items[i];
            set_zone(&request);
        }
    }
    for (int32_t i = 0; i < lines.count; i++) {
        request.line = &lines.items[i];
        apply_one(&request);
    }
    if (take_back_awaits(loaded, seat)) {
        note(&request, take_back_standing(loaded, seat));
    }
    if (writer->resignation == RESIGNATION_ASKED && request.asked_before) {
        writer->resignation = RESIGNATION_NONE;
        note(&request, SAY(request.wording, "desk.note.playing-on"));
    } else if (writer->resignation == RESIGNATION_ASKED) {
        note(&request, SAY(request.wording, "desk.note.confirm-resign"));
    }
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (request.told[i] != NULL) {
            notify_seat(loaded, i,
                        &(struct news){.topic = SAY(request.wording, "desk.topic.mate",
                                                    "seat", writer->name),
                                       .text = SAY(request.wording, "desk.mate", "seat",
                                                   writer->name),
                                       .more = request.told[i]});
        }
    }
}

/* How many lines after `first` were typed with it, and would share its assault. */
static int32_t count_partners(const struct view *view, struct order_lines lines,
                              int32_t first)
{
    const struct order_line *const line = &lines.items[first];
    if (line->order.kind != ORDER_ASSAULT || !attacks_are_joint(&view->game.board)) {
        return 0;
    }
    const struct ref target = target_meant(&view->game, line->order.targets[0]);
    int32_t count = 0;
    for (const struct order_line *next = line + 1;
         next < lines.items + lines.count && next->kind == LINE_ODDS &&
         next->text == line->text && next->order.kind == ORDER_ASSAULT &&
         ref_equals(target_meant(&view->game, next->order.targets[0]), target);
         next++) {
        count++;
    }
    return count;
}

/* The same question always gets the same answer. */
static struct estimate estimate_of(const struct view *view, struct order_list orders,
                                   const struct order *attack, int32_t trials)
{
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    return estimate_order(view, orders, attack, &dice, trials);
}

/* A joint assault's outcome is read from the first of its units to get into the fight.
 */
static struct estimate estimate_together(struct arena *arena, struct guide *guide,
                                         const struct view *view,
                                         struct order_list orders,
                                         const struct odds_answer *answer)
{
    const int32_t count = answer->partner_count + 1;
    struct order *const attacks = ARENA_ARRAY(arena, struct order, count);
    for (int32_t i = 0; i < count; i++) {
        attacks[i] = answer->line[i].order;
        orders = guide_attack(guide, orders, &attacks[i]);
    }
    for (int32_t i = 0; count > 1 && i < count; i++) {
        const struct estimate sounding =
            estimate_of(view, orders, &attacks[i], SOUNDING_TRIALS);
        if (estimate_involves(&sounding, attacks[i].subject)) {
            return estimate_of(view, orders, &attacks[i], 0);
        }
    }
    return estimate_of(view, orders, attacks, 0);
}

void requests_answer_odds(const struct wording *wording, const struct view *view,
                          struct order_list pending, struct receipt *receipt)
{
    struct guide guide = guide_begin(wording->arena, view);
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        const struct order_line *const line = &receipt->lines.items[i];
        if (line->kind != LINE_ODDS) {
            continue;
        }
        if (receipt->odds_count == MOST_ODDS) {
            receipt_note(wording->arena, receipt,
                         SAY(wording, "desk.note.too-many-odds", "count",
                             say_number(wording, MOST_ODDS)));
            return;
        }
        struct odds_answer answer = {
            .line = line, .partner_count = count_partners(view, receipt->lines, i)};
        answer.estimate =
            estimate_together(wording->arena, &guide, view, pending, &answer);
        *ARENA_PUSH(wording->arena, receipt->odds, receipt->odds_count) = answer;
        i += answer.partner_count;
    }
}
