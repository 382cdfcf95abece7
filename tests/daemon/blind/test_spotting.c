/* The rules of double-blind games: who sees whom, and what units do about it. */
#include "rules/table/ground.h"
#include "tests/support/table.h"

#include "parser/text/text.h"
#include "rules/model/fog.h"
#include "rules/model/scratch_dice.h"
#include "rules/table/placing.h"
#include "rules/table/screens.h"
#include "rules/table/sight.h"
#include "rules/turn/lookout.h"

#define BLIND(rulebook) RED_AND_BLUE(rulebook) "sight = double-blind\n"
#define RIDGE SHAPE("Ridge", "hill", "0,22 48,22 48,26 0,26")
#define GAPPED_RIDGE                                                                   \
    SHAPE("West", "hill", "0,22 22,22 22,26 0,26")                                     \
    SHAPE("East", "hill", "26,22 48,22 48,26 26,26")
#define WOOD SHAPE("Wood", "woods", "10,30 38,30 38,33 10,33")
#define MORTAR                                                                         \
    "[stand mortar]\nclass = gun\nmove = 4\nrange = 40\nrate = 2\nanti-tank = 1\n"     \
    "firepower = 5+\ntraits = indirect\npoints = 30\n"

enum { RED, BLUE, PUBLIC = NONE };

static struct view view_of(const struct table *table, int32_t seat)
{
    return view_for(table->arena, &table->last, seat);
}

/* The seat's first contact, or NULL. */
static const struct unit *first_contact(const struct table *table, int32_t seat)
{
    const struct board board = view_of(table, seat).game.board;
    for (int32_t unit = 0; unit < board.unit_count; unit++) {
        if (board.units[unit].profile->is_guessed) {
            return &board.units[unit];
        }
    }
    return NULL;
}

static const struct event *heard(const struct table *table, int32_t seat,
                                 enum event_kind kind)
{
    const struct event_list events = view_of(table, seat).events;
    for (int32_t i = 0; i < events.count; i++) {
        if (events.items[i].kind == kind) {
            return &events.items[i];
        }
    }
    return NULL;
}

static void a_ridge_hides_the_whole_enemy(void **state)
{
    const struct table *table = table_new(
        *state, BLIND("rounds") RIDGE UNIT("Paks", "blue", "2 at-gun", "24,40")
                    UNIT("1st", "red", "3 rifles", "24,8"));
    const struct board red = view_of(table, RED).game.board;
    assert_int_equal(red.unit_count, 1);
    assert_int_equal(red.stand_count, 3);
    assert_int_equal(red.scenario->unit_count, 1);
    assert_string_equal(red.units[0].profile->name, "1st");
    assert_null(red.fog);
    assert_int_equal(view_of(table, PUBLIC).game.board.unit_count, 0);
}

static void only_the_stands_in_view_are_known(void **state)
{
    const struct table *table = table_new(
        *state, BLIND("rounds") GAPPED_RIDGE UNIT("1st", "red", "1 rifles", "24,4")
                    UNIT("Guards", "blue", "9 rifles", "24,28") "skill = veteran\n");
    const struct unit *contact = first_contact(table, RED);
    assert_string_equal(contact->profile->name, "E1");
    assert_int_equal(contact->stand_count, 3);
    assert_int_equal(contact->profile->skill, SKILL_TRAINED);
}

/* The wood's edge is 20 inches from red. */
static bool is_spotted(struct arena *arena, const char *spotters, const char *status,
                       const char *dice)
{
    const char *text = string_format(arena,
                                     "%s" UNIT("1st", "red", "1 %s", "24,11")
                                         UNIT("Foe", "blue", "1 rifles", "24,31") "%s",
                                     BLIND("rounds") WOOD, spotters, status);
    return first_contact(table_new_scripted(arena, text, dice), RED) != NULL;
}

static void concealment_needs_a_roll_and_recce_roll_more(void **state)
{
    assert_true(is_spotted(*state, "rifles", "", "| 5 5 1 1"));
    assert_false(is_spotted(*state, "rifles", "", "| 5 4 1 1"));
    assert_true(is_spotted(*state, "scouts", "", "| 4 3 3 1 1"));
    assert_false(is_spotted(*state, "scouts", "hidden = yes\n", "| 6 6 6 1 1"));
}

static void firing_gives_a_unit_away_and_only_then_is_it_public(void **state)
{
    struct table *table =
        table_new_scripted(*state,
                           BLIND("rounds") WOOD UNIT("1st", "red", "2 rifles", "24,17")
                               UNIT("Foe", "blue", "2 rifles", "24,31"),
                           "| *1");
    table_play(table, "", "| *1");
    assert_null(first_contact(table, RED));
    assert_non_null(first_contact(table, BLUE));
    assert_int_equal(view_of(table, PUBLIC).game.board.unit_count, 0);
    table_play(table, "Foe fire at E1", "1 1 | *1");
    assert_int_equal(first_contact(table, RED)->stand_count, 2);
    assert_non_null(heard(table, PUBLIC, EVENT_FIRE));
    assert_int_equal(view_of(table, RED).rolls.items[0].need, 3);
    assert_int_equal(view_of(table, BLUE).rolls.items[0].need, 0);
    assert_int_equal(view_of(table, PUBLIC).rolls.items[0].need, 0);
}

static void a_unit_is_seen_crossing_a_gap_and_leaves_a_dated_mark(void **state)
{
    struct table *table = table_new(
        *state, BLIND("rounds") GAPPED_RIDGE UNIT("Cars", "red", "1 truck", "17,20")
                    UNIT("Foe", "blue", "1 rifles", "24,47"));
    assert_null(first_contact(table, BLUE));
    table_play(table, "Cars move 31,20", "| *");
    const struct event *crossing = heard(table, BLUE, EVENT_SEEN_MOVING);
    assert_int_equal(crossing->outcome, REASON_CROSSED_VIEW);
    assert_point(crossing->from, AT(22, 20));
    assert_point(crossing->to, AT(26, 20));
    table_play(table, "", "| *");
    const struct unit *mark = first_contact(table, BLUE);
    assert_int_equal(mark->presence, PRESENCE_LAST_SEEN);
    assert_int_equal(mark->profile->seen, 1);
    assert_point(mark->at, AT(26, 20));
    assert_int_equal(first_contact(table, RED)->presence, PRESENCE_LAST_SEEN);
}

#define OVER_THE_RIDGE(rulebook)                                                       \
    BLIND(rulebook)                                                                    \
    RIDGE UNIT("1st", "red", "2 tank", "24,19") UNIT("Foe", "blue", "2 rifles", "24,29")

static void a_unit_halts_on_contact_and_says_why(void **state)
{
    struct table *table = table_new(*state, OVER_THE_RIDGE("rounds"));
    assert_int_equal(table_check(table, "1st move 24,44")->distance, INCHES(12));
    table_play(table, "1st move 24,44\n1st hold fire", "| *");
    const struct event *move = heard(table, RED, EVENT_MOVE);
    assert_int_equal(move->reason, REASON_MADE_CONTACT);
    assert_in_range(move->distance, INCHES(3), INCHES(4));
    assert_int_equal(table->last.game.secrets.units[0].journey.places.count, 0);
}

static void a_unit_that_presses_on_attacks_what_it_runs_into(void **state)
{
    const char *const texts[] = {OVER_THE_RIDGE("rounds"),
                                 OVER_THE_RIDGE("differential"),
                                 OVER_THE_RIDGE("reputation")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct table *table = table_new(*state, texts[i]);
        table_play(table, "1st move 24,44\n1st on contact press on", "*1 | *1");
        assert_int_equal(heard(table, RED, EVENT_MOVE)->reason, REASON_ENEMY_NEAR);
        assert_true(heard(table, BLUE, EVENT_ASSAULT) != NULL ||
                    heard(table, BLUE, EVENT_CHARGE) != NULL);
    }
}

static void an_unseen_enemy_only_cuts_a_force_march_short(void **state)
{
    struct table *table = table_new(*state, OVER_THE_RIDGE("rounds"));
    table_play(table, "1st force-march 4,19", "| *");
    assert_point(table_unit(table, "1st")->at, AT(4, 19));
    assert_null(first_contact(table, RED));

    table = table_new(*state, OVER_THE_RIDGE("rounds"));
    table_play(table, "1st force-march 24,44\n1st on contact press on", "| *");
    assert_int_equal(heard(table, RED, EVENT_MOVE)->reason, REASON_MADE_CONTACT);
    assert_null(heard(table, RED, EVENT_ORDER_FAILED));
}

static void shelling_a_place_tells_the_firer_nothing(void **state)
{
    struct table *table = table_new(
        *state, BLIND("rounds") RIDGE MORTAR UNIT("Mortars", "red", "1 mortar", "24,8")
                    UNIT("Foe", "blue", "3 rifles", "24,36"));
    /* Trained, and 1 each for long range, indirect fire and a place. */
    table_play(table, "Mortars fire at 24,38", "| 6 5 1 *6");
    assert_int_equal(table_stands(table, "Foe"), 2);
    assert_int_equal(view_of(table, RED).events.count, 1);
    assert_int_equal(view_of(table, RED).rolls.count, 0);
    assert_int_equal(heard(table, BLUE, EVENT_BOMBARDMENT)->stands, 1);
    assert_null(first_contact(table, BLUE));
    assert_int_equal(view_of(table, PUBLIC).events.count, 0);
}

static void an_unseen_garrison_is_found_at_the_door(void **state)
{
    struct table *table = table_new_scripted(
        *state,
        BLIND("rounds") SHAPE("Farm", "building", "20,24 30,24 30,34 20,34") UNIT(
            "1st", "red", "2 rifles",
            "25,19") "[unit Foe]\nseat = blue\nstands = 2 rifles\ngarrison = Farm\n",
        "| *1");
    assert_int_equal(table_check(table, "1st enter Farm")->refusal.reason, REASON_NONE);
    assert_int_equal(table_check(table, "1st fire at Farm")->refusal.reason,
                     REASON_NOBODY_SEEN_INSIDE);
    table_play(table, "1st enter Farm\n1st hold fire", "| *1");
    assert_int_equal(heard(table, RED, EVENT_ORDER_FAILED)->reason,
                     REASON_BUILDING_HELD);
    assert_int_equal(first_contact(table, RED)->garrison, 0);
}

static void an_unseen_enemy_contests_an_objective_in_secret(void **state)
{
    const struct table *table = table_new(
        *state, BLIND("rounds") RIDGE
        "[objective Crest]\nat = 24,24\n" UNIT("1st", "red", "1 rifles", "24,21")
            UNIT("Foe", "blue", "1 rifles", "24,27"));
    assert_int_equal(table->board->objectives[0].holder, NONE);
    assert_int_equal(view_of(table, RED).game.board.objectives[0].holder, RED);
    assert_int_equal(view_of(table, BLUE).game.board.objectives[0].holder, BLUE);
}

static void works_are_unknown_until_they_are_seen(void **state)
{
    struct table *table = table_new(
        *state,
        "[side red]\nedge = south\nseats = red\n[side blue]\nedge = north\nseats = "
        "blue\n"
        "wire = 1\n[scenario]\ntitle = Test\nrulebook = rounds\nmeasure = inches\n"
        "table = 48 x 48\nturns-each = 10\nfirst = red\nsight = double-blind\n" RIDGE
            UNIT("1st", "red", "1 tank", "24,14")
                UNIT("Foe", "blue", "1 truck", "2,46"));
    table_play(table, "place wire 30,40", "| *");
    assert_int_equal(view_of(table, BLUE).game.board.terrain_count, 2);
    assert_int_equal(view_of(table, RED).game.board.terrain_count, 1);
    assert_null(heard(table, RED, EVENT_WORKS));
    table_play(table, "1st move 24,24\n1st hold fire", "| *");
    assert_int_equal(view_of(table, RED).game.board.terrain_count, 2);
    assert_non_null(heard(table, RED, EVENT_WORKS_SEEN));
}

static void a_reserve_names_its_road_in_the_first_turn(void **state)
{
    struct table *table = table_new(
        *state,
        BLIND("rounds") RIDGE LINE("Lane", "road",
                                   "10,0 10,20") UNIT("1st", "red", "1 rifles", "24,8")
            UNIT("Foe", "blue", "1 rifles",
                 "24,40") "[unit Late]\nseat = red\nstands = 1 tank\nreserve = yes\n");
    assert_int_equal(table->board->phase, PHASE_BATTLE);
    table_play(table, "Late reserve by Lane", "| *");
    assert_true(
        ref_equals(table_unit(table, "Late")->mission.road, table_ref(table, "Lane")));
    assert_int_equal(view_of(table, BLUE).events.count, 0);
}

static void troops_in_hiding_take_cover_and_keep_quiet(void **state)
{
    struct table *table = table_new(
        *state,
        BLIND("rounds")
            SHAPE("Copse", "woods",
                  "30,16 40,16 40,19 30,19") "[unit Lurkers]\nseat = red\nstands = 1 "
                                             "rifles\nhidden = yes\n" UNIT(
                                                 "Foe", "blue", "1 rifles", "30,30"));
    assert_int_equal(table->board->marker_count, 0);
    assert_int_equal(table_check(table, "Lurkers deploy 24,30")->refusal.reason,
                     REASON_OUTSIDE_AREA);
    table_play(table, "", "| *1");
    assert_true(ground_conceals(table->board, table_unit(table, "Lurkers")->at));
    table_play(table, "", "| *1");
    assert_non_null(first_contact(table, RED));
    assert_null(first_contact(table, BLUE));
}

static void an_open_game_refuses_the_new_orders(void **state)
{
    const struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") MORTAR UNIT("1st", "red", "1 mortar", "24,8")
                    UNIT("Foe", "blue", "1 rifles", "24,40"));
    const struct outlook *outlooks =
        table_check(table, "1st fire at 24,30\n1st on contact halt");
    assert_int_equal(outlooks[0].refusal.reason, REASON_NOT_DOUBLE_BLIND);
    assert_int_equal(outlooks[1].refusal.reason, REASON_NOT_DOUBLE_BLIND);
}

static struct point place_in(struct box box, struct scratch_dice *seed)
{
    const int32_t x = box.low.x + scratch_below(seed, box.high.x - box.low.x + 1);
    return (struct point){x,
                          box.low.y + scratch_below(seed, box.high.y - box.low.y + 1)};
}

static void a_screen_never_hides_what_is_in_sight(void **state)
{
    const struct table *table = table_new(
        *state, BLIND("rounds") SHAPE("Knoll", "hill", "4,4 16,6 9,9 14,16 3,13")
                    SHAPE("Wood", "woods", "20,20 33,19 35,31 27,34 19,30")
                        SHAPE("Copse", "woods", "36,36 46,36 46,46 36,46")
                            LINE("Lane", "road", "41,30 41,48")
                                LINE("Crag", "cliff", "24,6 34,9 44,5")
                                    SHAPE("Barn", "building", "8,34 14,34 14,42 8,42")
                                        UNIT("1st", "red", "1 rifles", "2,24")
                                            UNIT("Foe", "blue", "1 rifles", "46,24"));
    struct scratch_dice seed = {1};
    int32_t screened = 0;
    int32_t likely = NONE;
    for (int32_t i = 0; i < 20000; i++) {
        const struct box a =
            box_around(place_in(table_box(table->board), &seed), i % 3 * INCH);
        const struct box b =
            box_around(place_in(table_box(table->board), &seed), i % 2 * INCH);
        for (int32_t n = 0; n < 5 && boxes_are_screened(table->board, a, b, &likely);
             n++) {
            const struct point from = place_in(a, &seed);
            assert_false(sight_between(table->board, from, place_in(b, &seed)));
            screened++;
        }
    }
    assert_true(screened > 5000);
}

static void dead_ground_is_forgotten_when_the_enemy_moves(void **state)
{
    struct table *table = table_new(*state, OVER_THE_RIDGE("rounds"));
    const int32_t unit = table_index(table, "1st");
    const int32_t foe = unit_first_stand(table->board, table_index(table, "Foe"));
    struct turn turn = turn_begin(*state, &table->last.game, NULL);
    stand_put(table->board, foe, AT(40, 29));
    lookout_for_all(&turn);
    assert_false(unit_spotted(table->board, unit));
    stand_put(table->board, foe, AT(40, 19));
    lookout_for_all(&turn);
    assert_true(unit_spotted(table->board, unit));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_ridge_hides_the_whole_enemy),
        ARENA_TEST(only_the_stands_in_view_are_known),
        ARENA_TEST(concealment_needs_a_roll_and_recce_roll_more),
        ARENA_TEST(firing_gives_a_unit_away_and_only_then_is_it_public),
        ARENA_TEST(a_unit_is_seen_crossing_a_gap_and_leaves_a_dated_mark),
        ARENA_TEST(a_unit_halts_on_contact_and_says_why),
        ARENA_TEST(a_unit_that_presses_on_attacks_what_it_runs_into),
        ARENA_TEST(an_unseen_enemy_only_cuts_a_force_march_short),
        ARENA_TEST(shelling_a_place_tells_the_firer_nothing),
        ARENA_TEST(an_unseen_garrison_is_found_at_the_door),
        ARENA_TEST(an_unseen_enemy_contests_an_objective_in_secret),
        ARENA_TEST(works_are_unknown_until_they_are_seen),
        ARENA_TEST(a_reserve_names_its_road_in_the_first_turn),
        ARENA_TEST(troops_in_hiding_take_cover_and_keep_quiet),
        ARENA_TEST(an_open_game_refuses_the_new_orders),
        ARENA_TEST(a_screen_never_hides_what_is_in_sight),
        ARENA_TEST(dead_ground_is_forgotten_when_the_enemy_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
