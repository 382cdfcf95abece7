/* Whatever a side of a double-blind game has not seen can be changed, and not a byte of
 * what it or the public is sent changes. */
#include "daemon/report/pages/live.h"
#include "tests/support/testing.h"

#include "daemon/bot/policy.h"
#include "daemon/bot/random_orders.h"
#include "daemon/config/library.h"
#include "daemon/match/fingerprint.h"
#include "daemon/referee/play/pending.h"
#include "parser/stored/canonical.h"
#include "rules/model/fog.h"
#include "rules/model/order_shape.h"
#include "rules/view/numbering.h"
#include "tests/support/dispatch.h"
#include "tests/support/twins.h"

enum { TURNS_BETWEEN_PICTURES = 7, ODDS_TRIALS = 20 };

typedef void leak(struct view *view, const struct resolution *truth);

struct trial {
    struct arena *arena;
    const struct dispatch *model; /* for its templates and facts */
    leak *leak;                   /* NULL, but to prove that one would be noticed */
    const char *scenario;
    uint64_t seed;
    int32_t looked, played, set_aside, differed;
};

static void add_letter(struct text *all, struct letter letter)
{
    const char *html = letter_html(all->arena, &letter, NULL);
    text_addf(all, "%s\n%s%s", letter.subject, letter.text, html == NULL ? "" : html);
    for (int32_t i = 0; i < letter.file_count; i++) {
        text_add(all, letter.files[i].name);
        text_add_bytes(all, letter.files[i].content.data,
                       letter.files[i].content.length);
    }
}

/* Orders good and bad, at contacts old, new and yet to be, and at the enemy by name. */
static const char *probing_text(struct arena *arena, const struct view *view,
                                const struct scenario *whole, uint64_t seed)
{
    const struct scenario *scenario = view->game.board.scenario;
    struct scratch_dice dice = {seed};
    const struct order_list orders = random_orders(arena, view, &dice);
    struct text text = text_new(arena);
    for (int32_t i = 0; i < orders.count; i++) {
        if (order_is_well_formed(&view->game.board, &orders.items[i])) {
            text_addf(&text, "%s\n",
                      canonical_order(arena, scenario, &orders.items[i]));
        }
    }
    const struct index_list enemies = whole->sides[other_side(view->side)].units;
    const char *own = canonical_ref(arena, scenario, unit_ref(0));
    text_addf(&text,
              "%s fire at E99\n%s assault %s\nodds %s fire at E1\nodds %s assault E2\n",
              own, own, whole->units[enemies.items[enemies.count - 1]].name, own, own);
    return text.data;
}

static void add_receipt(struct text *all, const struct wording *wording,
                        const struct view *view, struct report_facts facts,
                        const char *typed)
{
    struct receipt receipt = {.lines = orders_read(all->arena, view, typed)};
    struct pending pending = {0};
    pending_apply(wording, view,
                  &(struct submission){.seat = view->seat, .commands = ~0U}, &pending,
                  &receipt);
    facts.pending = pending.orders;
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    for (int32_t i = 0; i < receipt.lines.count; i++) {
        const struct order_line *line = &receipt.lines.items[i];
        if (line->kind == LINE_ODDS) {
            *ARENA_PUSH(all->arena, receipt.odds, receipt.odds_count) =
                (struct odds_answer){line,
                                     estimate_attack(view, pending.orders, &line->order,
                                                     &dice, ODDS_TRIALS),
                                     0};
        }
    }
    if (facts.maps) {
        receipt.lookouts[receipt.lookout_count++] =
            lookout_of(all->arena, view, unit_ref(0), NULL);
    }
    add_letter(all, letter_receipt(wording, view, &facts, &receipt));
    const struct plan_wishes wishes = {"u0", "move", true, NULL};
    text_add(all, json_written(all->arena,
                               live_plan(wording, view, &facts, &receipt, wishes), 0));
    text_add(all, json_written(all->arena, live_guide(wording, view, &facts, NULL), 0));
}

/* Every byte that a seat, or the public, could be sent. Pictures are slow, so most
 * turns have only the drawing of them that the order pad holds. */
static struct bytes all_sent_to(const struct trial *trial,
                                const struct resolution *truth, int32_t seat)
{
    struct arena *arena = trial->arena;
    const struct wording wording = {arena, trial->model->wording.templates};
    const struct board *board = &truth->game.board;
    struct report_facts facts = trial->model->facts;
    facts.maps = board->turn % TURNS_BETWEEN_PICTURES == TURNS_BETWEEN_PICTURES - 1;
    struct view view = view_for(arena, truth, seat);
    if (trial->leak != NULL) {
        trial->leak(&view, truth);
    }
    struct text all = text_new(arena);
    struct bytes json;
    struct fault fault;
    assert_true(report_write(&wording, &view, &facts, FORMAT_JSON, &json, &fault));
    text_add_bytes(&all, json.data, json.length);
    add_letter(&all, seat == NONE
                         ? letter_forum_post(&wording, &view, &facts, FORMAT_HTML)
                         : letter_report(&wording, &view, &facts));
    if (seat != NONE && view.side == board->to_move) {
        add_receipt(
            &all, &wording, &view, facts,
            probing_text(arena, &view, board->scenario, trial->seed + board->turn));
    }
    if (seat != NONE && view.side != board->to_move) {
        text_add(&all, json_written(arena, live_table(&wording, &view, &facts), 0));
    }
    text_add(&all, fingerprint_of(&view.game, &view.rolls, 1).hex);
    return text_bytes(&all);
}

static void compare(struct trial *trial, const struct resolution *a,
                    const struct resolution *b, int32_t side)
{
    const struct board *board = &a->game.board;
    const struct side *it = &board->scenario->sides[side];
    const int32_t seats[] = {it->first_seat + board->turn % it->seat_count, NONE};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        const struct bytes first = all_sent_to(trial, a, seats[i]);
        const struct bytes second = all_sent_to(trial, b, seats[i]);
        size_t same = 0;
        while (same < first.length && same < second.length &&
               first.data[same] == second.data[same]) {
            same++;
        }
        if (same == first.length && same == second.length) {
            continue;
        }
        trial->differed++;
        if (trial->leak == NULL) {
            const size_t from = same < 300 ? 0 : same - 300;
            print_error(
                "%s, seed %d, turn %d, seat %d:\n%.700s\n-- but also --\n%.700s\n",
                trial->scenario, (int)trial->seed, board->turn, seats[i],
                first.data + from, second.data + from);
        }
    }
}

/* What the enemy did that can touch the side, by the names of those who did it. What
 * the side itself did is left out, since that must never differ. */
static const char *enemy_deeds(struct arena *arena, const struct resolution *played,
                               int32_t side, const bool *altered)
{
    const struct board *board = &played->game.board;
    struct text deeds = text_new(arena);
    for (int32_t i = 0; i < played->events.count; i++) {
        const struct event *event = &played->events.items[i];
        const enum event_kind kind = event->kind;
        const bool is_fortune = kind == EVENT_FORTUNE || kind == EVENT_OFFER ||
                                kind == EVENT_TREASURE || kind == EVENT_TREASURE_LIES;
        const bool reaches = kind == EVENT_FIRE || kind == EVENT_DEFENSIVE_FIRE ||
                             kind == EVENT_SMOKE || kind == EVENT_SHELLING ||
                             kind == EVENT_LED;
        const bool is_enemy = event->unit.kind == REF_UNIT &&
                              board->units[event->unit.index].side != side;
        if (is_fortune ||
            (is_enemy && event->audience != side && kind != EVENT_ORDER_FAILED &&
             (reaches || altered == NULL || !altered[event->unit.index]))) {
            text_addf(&deeds, "%s %d %d,%d %d,%d %d\n", event_name(kind),
                      event->outcome, event->at.x, event->at.y, event->to.x,
                      event->to.y, event->dice);
        }
    }
    return deeds.data;
}

static bool came_to_light(const struct resolution *played, int32_t side,
                          const bool *altered)
{
    const struct board *board = &played->game.board;
    for (int32_t unit = 0; altered != NULL && unit < board->unit_count; unit++) {
        const struct contact *contact = &board->fog->known[side].contacts[unit];
        if (altered[unit] && contact->number > 0 && contact->turn == board->turn) {
            return true;
        }
    }
    return board->phase == PHASE_OVER;
}

/* False if the change has been seen, or has made the enemy act otherwise. */
static bool compare_if_unseen(struct trial *trial, const struct resolution *a,
                              const struct resolution *b, int32_t side,
                              const bool *altered)
{
    if (came_to_light(a, side, altered) || came_to_light(b, side, altered) ||
        !string_equals(enemy_deeds(trial->arena, a, side, altered),
                       enemy_deeds(trial->arena, b, side, altered))) {
        trial->set_aside++;
        return false;
    }
    trial->played++;
    compare(trial, a, b, side);
    return true;
}

/* The opponent's orders bring the sides together, and random ones try everything. */
static struct order_list some_orders(struct arena *arena, const struct resolution *now,
                                     uint64_t seed)
{
    const struct board *board = &now->game.board;
    const struct view view =
        view_for(arena, now, board->scenario->sides[board->to_move].first_seat);
    const bool is_random = (seed + (uint64_t)board->turn) % 3 == 0;
    return policy_orders(arena, &view, is_random ? POLICY_RANDOM : POLICY_PLAIN, seed);
}

/* The altered units get other orders, and the rest the same. */
static struct order_list twin_orders(struct arena *arena, const struct resolution *twin,
                                     struct order_list given, const bool *altered,
                                     uint64_t seed)
{
    const struct board *board = &twin->game.board;
    const struct index_list units = units_as_numbered(arena, board, board->to_move);
    const struct order_list lists[] = {given, some_orders(arena, twin, seed + 1)};
    struct order_list orders = {0};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (int32_t i = 0; i < lists[list].count; i++) {
            const struct order *order = &lists[list].items[i];
            const bool is_altered = order->subject.kind == REF_UNIT &&
                                    altered[units.items[order->subject.index]];
            if (is_altered == (list == 1)) {
                *ARENA_PUSH(arena, orders.items, orders.count) = *order;
            }
        }
    }
    return orders;
}

static void try_a_twin(struct trial *trial, const struct resolution *now,
                       struct order_list orders, const struct resolution *next,
                       int32_t side)
{
    struct arena *arena = trial->arena = arena_new();
    const struct board *board = &now->game.board;
    const uint64_t seed = trial->seed * LIMIT_TURNS + (uint64_t)board->turn;
    struct scratch_dice dice = {seed};
    struct resolution twin = *now;
    twin.game = game_copy(arena, &now->game);
    const bool *altered = alter_unseen_units(arena, &twin.game, side, &dice);
    const struct resolution twins_next =
        scripted_turn(arena, board->scenario, &twin.game,
                      twin_orders(arena, &twin, orders, altered, seed), seed);
    if (!compare_if_unseen(trial, next, &twins_next, side, altered) ||
        board->turn % 3 == 0) {
        alter_unseen_rest(&twin.game, side, &dice);
        compare(trial, now, &twin, side);
        trial->looked++;
    }
    arena_free(arena);
}

static void play_with_twins(struct trial *trial)
{
    struct arena *arena = arena_new();
    const struct scenario *scenario = blind_scenario(arena, trial->scenario);
    struct resolution now =
        scripted_turn(arena, scenario, NULL, (struct order_list){0}, trial->seed);
    while (now.game.board.phase != PHASE_OVER &&
           !(trial->leak && trial->differed > 0)) {
        const uint64_t turn = (uint64_t)now.game.board.turn;
        const struct order_list orders = some_orders(arena, &now, trial->seed);
        const struct resolution next = scripted_turn(arena, scenario, &now.game, orders,
                                                     trial->seed * LIMIT_TURNS + turn);
        /* Each side in its own turn and in the enemy's. */
        try_a_twin(trial, &now, orders, &next, (int32_t)((trial->seed + turn / 2) % 2));
        now = next;
    }
    arena_free(arena);
}

static struct ref past_phantom(struct ref ref)
{
    return ref.kind == REF_UNIT ? unit_ref(ref.index + 1) : ref;
}

static struct order_list past_the_phantom(struct arena *arena, struct order_list given)
{
    struct order_list orders = {0};
    for (int32_t i = 0; i < given.count; i++) {
        struct order *order = ARENA_PUSH(arena, orders.items, orders.count);
        *order = given.items[i];
        order->subject = past_phantom(order->subject);
        order->target_count = 0;
        for (int32_t n = 0; n < given.items[i].target_count; n++) {
            order_add_target(arena, order, past_phantom(given.items[i].targets[n]));
        }
    }
    return orders;
}

/* The enemy's list is longer from the start, which moves every index. */
static void play_with_phantom(struct trial *trial, int32_t side)
{
    enum { MOST_TURNS = 9 };
    struct arena *arena = trial->arena = arena_new();
    const struct scenario *scenario = blind_scenario(arena, trial->scenario);
    const struct scenario *longer = with_phantom(arena, scenario, other_side(side));
    struct resolution a =
        scripted_turn(arena, scenario, NULL, (struct order_list){0}, trial->seed);
    struct resolution b =
        scripted_turn(arena, longer, NULL, (struct order_list){0}, trial->seed);
    while (compare_if_unseen(trial, &a, &b, side, NULL) &&
           a.game.board.turn < MOST_TURNS) {
        const struct board *board = &a.game.board;
        const uint64_t seed = trial->seed * LIMIT_TURNS + (uint64_t)board->turn;
        const struct order_list orders = some_orders(arena, &a, trial->seed);
        b = scripted_turn(
            arena, longer, &b.game,
            board->to_move == side ? orders : past_the_phantom(arena, orders), seed);
        a = scripted_turn(arena, scenario, &a.game, orders, seed);
    }
    arena_free(arena);
}

static void changing_what_is_unseen_changes_no_byte(void **state)
{
    struct trial trial = {.model = dispatch_begin(*state, "bridge", 1)};
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        const int32_t before = trial.played;
        trial.scenario = *name;
        for (trial.seed = 1; trial.seed <= blind_seed_count(); trial.seed++) {
            play_with_twins(&trial);
        }
        assert_true(trial.played > before);
    }
    print_message("%d states and %d turns compared, %d turns set aside\n", trial.looked,
                  trial.played, trial.set_aside);
    assert_int_equal(trial.differed, 0);
    assert_true(trial.played > trial.set_aside);
}

static void a_longer_list_changes_no_byte(void **state)
{
    struct trial trial = {.model = dispatch_begin(*state, "bridge", 1)};
    int32_t games = 0;
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        trial.scenario = *name;
        for (trial.seed = 1; trial.seed <= blind_seed_count(); trial.seed++) {
            play_with_phantom(&trial, games++ % SIDE_COUNT);
        }
    }
    assert_int_equal(trial.differed, 0);
    assert_true(trial.played > 5 * games);
}

static void leak_the_holders(struct view *view, const struct resolution *truth)
{
    view->game.board.objectives = truth->game.board.objectives;
}

static void leak_the_count_of_secret_rolls(struct view *view,
                                           const struct resolution *truth)
{
    for (int32_t i = 0; i < view->rolls.count; i++) {
        view->rolls.items[i].number += truth->rolls[STREAM_SECRET].count;
    }
}

/* By the centre of the whole unit, or by where it has got to since. */
static void leak_where_contacts_are(struct view *view, const struct resolution *truth)
{
    struct arena *arena = arena_new();
    const struct board *board = &truth->game.board;
    const struct index_list units = units_as_numbered(
        arena, board, view->side == NONE ? KNOWER_PUBLIC : view->side);
    for (int32_t i = 0; i < units.count; i++) {
        view->game.board.units[i].at = board->units[units.items[i]].at;
    }
    arena_free(arena);
}

static void each_kind_of_leak_would_be_noticed(void **state)
{
    leak *const leaks[] = {leak_the_holders, leak_the_count_of_secret_rolls,
                           leak_where_contacts_are};
    for (size_t i = 0; i < COUNT_OF(leaks); i++) {
        struct trial trial = {.model = dispatch_begin(*state, "bridge", 1),
                              .leak = leaks[i],
                              .scenario = "hedgerows"};
        for (trial.seed = 1; trial.seed <= 4 && trial.differed == 0; trial.seed++) {
            play_with_twins(&trial);
        }
        assert_true(trial.differed > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(changing_what_is_unseen_changes_no_byte),
        ARENA_TEST(a_longer_list_changes_no_byte),
        ARENA_TEST(each_kind_of_leak_would_be_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
