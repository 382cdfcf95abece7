/* What the built-in opponent does in set positions. */
#include "daemon/bot/bot.h"
#include "daemon/bot/policy.h"
#include "daemon/tactics/assignments.h"
#include "parser/text/text.h"
#include "rules/missions/victory.h"
#include "tests/support/table.h"
#include "rules/model/unit.h"

enum { SEEDS = 5 };

#define OBJECTIVE(name, at) "[objective " name "]\nat = " at "\n"
#define HORSE "[stand horse]\nlike = line\nclass = cavalry\nmove = 12\n"
#define MORTAR                                                                         \
    "[stand mortar]\nlike = at-gun\nrange = 40\nanti-tank = 2\ntraits = indirect, "    \
    "smoke\n"
#define FAR_OFF UNIT("Idlers", "blue", "1 rifles", "46,47")

static const char *bot_text(const struct table *table, uint64_t seed)
{
    const int32_t seat = table->scenario->sides[table->board->to_move].first_seat;
    const struct view view = view_for(table->arena, &table->last, seat);
    return bot_write(table->arena, &view, seed);
}

/* The opponent plays red, and blue says only `ready`. */
static void play_turns(struct table *table, int32_t turns)
{
    for (int32_t i = 0; i < turns; i++) {
        const struct view view = view_for(table->arena, &table->last, 0);
        const struct turn_orders orders = {
            .orders = policy_orders(table->arena, &view, POLICY_BOT, 1)};
        table_play_orders(table, &orders, "* | *");
        table_play(table, "", "* | *");
    }
}

static void makes_the_obvious_choice(void **state)
{
    static const struct {
        const char *scenario;
        const char *does;
        const char *never;
    } cases[] = {
        /* Far from the enemy it force marches, by a road that bends. */
        {RED_AND_BLUE("rounds") LINE("Road", "road", "2,2 2,14 8,44")
             OBJECTIVE("Goal", "8,44") UNIT("A", "red", "3 rifles", "2,2") FAR_OFF,
         "A force-march 8,44 by road", "dig in"},
        /* At its objective, with no one to fire at, it digs. */
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "10,10")
             UNIT("A", "red", "3 rifles", "10,10") FAR_OFF,
         "A dig in", "move"},
        /* It goes for the objective that is worth most, or that ends the game. */
        {RED_AND_BLUE("rounds") OBJECTIVE("Near", "18,14")
             OBJECTIVE("Goal", "32,16") "points = 5\n" UNIT("A", "red", "3 rifles",
                                                            "24,2") FAR_OFF,
         " 32,16", " 18,14"},
        {RED_AND_BLUE("rounds") OBJECTIVE("Near", "18,14")
             OBJECTIVE("Goal", "32,16") "[victory]\nsudden-death = red: Goal\n" UNIT(
                 "A", "red", "3 rifles", "24,2") FAR_OFF,
         " 32,16", " 18,14"},
        /* Horsemen charge infantry in the open, who form square if they have time. */
        {RED_AND_BLUE("differential") HORSE UNIT("A", "red", "4 horse", "24,10")
             UNIT("Foot", "blue", "4 line", "24,23"),
         "A assault Foot", "square"},
        {RED_AND_BLUE("differential") HORSE UNIT("A", "red", "4 line", "24,10")
             UNIT("Horse", "blue", "4 horse", "24,23"),
         "A form square", "move"},
        /* A gun is for tanks. */
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "24,10") UNIT(
             "A", "red", "2 at-gun", "24,10") UNIT("Foot", "blue", "2 rifles", "20,29")
             UNIT("Tanks", "blue", "2 tank", "28,30"),
         "A fire at Tanks", "A fire at Foot"},
        /* A mortar fires at what a friend sees, and blinds what it cannot harm. */
        {RED_AND_BLUE("rounds") MORTAR OBJECTIVE("Goal", "24,4")
             UNIT("A", "red", "2 mortar", "24,4")
                 SHAPE("H", "building", "14,7 34,7 34,9 14,9")
                     UNIT("Eyes", "red", "1 rifles", "24,12")
                         UNIT("B", "blue", "4 rifles", "24,34"),
         "A fire at B", "smoke"},
        {RED_AND_BLUE("rounds") MORTAR OBJECTIVE("Goal", "24,4")
             UNIT("A", "red", "2 mortar", "24,4")
                 SHAPE("H", "building", "14,7 34,7 34,9 14,9")
                     UNIT("Eyes", "red", "4 rifles", "24,12")
                         UNIT("B", "blue", "3 tank", "24,34"),
         "A smoke 24,34", "A fire"},
        /* With no shot it watches, and thin sides are turned from a gun. */
        {RED_AND_BLUE("rounds") "switches = overwatch\n" OBJECTIVE("Goal", "4,4")
             UNIT("A", "red", "2 at-gun", "4,4") "status = dug-in\n" FAR_OFF,
         "A overwatch", "hold fire"},
        {RED_AND_BLUE("rounds") "[stand cat]\nlike = tank\narmour = 8\nside-armour = "
                                "2\n" OBJECTIVE("Goal", "10,10")
                                    UNIT("A", "red", "2 cat", "10,10")
                                        UNIT("B", "blue", "2 at-gun", "38,10"),
         "A face B", "smoke"},
        /* A mortar is not carried to a far objective, and a truck holds none. */
        {RED_AND_BLUE("rounds") MORTAR OBJECTIVE("Goal", "4,30")
             UNIT("A", "red", "2 mortar", "40,14") FAR_OFF,
         "ready", " 4,30"},
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "4,30")
             UNIT("A", "red", "2 truck", "24,4") FAR_OFF,
         "ready", " 4,30"},
        /* It breaks through to guns, but not into machine-guns. */
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "24,20")
             UNIT("A", "red", "8 rifles", "24,13")
                 UNIT("B", "blue", "1 rifles", "24,20") "status = dug-in\n" UNIT(
                     "C", "blue", "1 at-gun", "24,25") "status = dug-in\n",
         "A after winning break through to C", "consolidate"},
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "24,20")
             UNIT("A", "red", "8 rifles", "24,13")
                 UNIT("B", "blue", "1 rifles", "24,20") "status = dug-in\n" UNIT(
                     "C", "blue", "5 machine-gun", "24,26.5"),
         "ready", "break through"},
        /* Foxholes are cleared by hand, but not in the teeth of machine-guns. */
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "24,20")
             UNIT("A", "red", "6 rifles", "24,13")
                 UNIT("B", "blue", "2 rifles", "24,20") "status = dug-in\n",
         "A assault B", "run"},
        {RED_AND_BLUE("rounds") OBJECTIVE("Goal", "24,20")
             UNIT("A", "red", "3 rifles", "24,13")
                 UNIT("B", "blue", "5 machine-gun", "24,20"),
         "ready", "assault"},
        {RED_AND_BLUE("reputation") OBJECTIVE("Goal", "24,20")
             UNIT("A", "red", "4 rifles", "24,13") "rep = 5\n" UNIT(
                 "B", "blue", "3 rifles", "24,20") "status = disordered\n",
         "A charge B", "fire"},
        {RED_AND_BLUE("reputation") OBJECTIVE("Goal", "24,20")
             UNIT("A", "red", "3 rifles", "24,13") "rep = 3\n" UNIT(
                 "B", "blue", "4 rifles", "24,20") "rep = 5\n",
         "ready", "charge"},
        /* An objective in a building is the garrison's. */
        {RED_AND_BLUE("differential") SHAPE("Barn", "building", "8,8 12,8 12,12 8,12")
             OBJECTIVE("Goal", "10,10") UNIT("A", "red", "4 line", "10,4") FAR_OFF,
         "A enter Barn", "dig in"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct table *table = table_new(*state, cases[i].scenario);
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            assert_contains(bot_text(table, seed), cases[i].does);
            assert_lacks(bot_text(table, seed), cases[i].never);
        }
    }
}

static void storms_a_building_from_three_sides(void **state)
{
    struct table *table = table_load(*state, "tests/scenarios/farm.ini");
    const char *text = bot_text(table, 1);
    assert_contains(text, "Premier assault");
    assert_contains(text, "Second assault");
    assert_contains(text, "Third assault");
}

static void concentrates_its_fire(void **state)
{
    const struct table *table = table_new(
        *state,
        RED_AND_BLUE("rounds") OBJECTIVE("Goal", "24,10")
            UNIT("A", "red", "4 rifles", "22,10") "status = dug-in\n" UNIT(
                "B", "red", "4 rifles",
                "26,12") "status = dug-in\n" UNIT("X", "blue", "6 rifles", "19,24")
                UNIT("Y", "blue", "6 rifles", "29,24"));
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const char *text = bot_text(table, seed);
        assert_contains(text,
                        strstr(text, "A fire at X") ? "B fire at X" : "B fire at Y");
    }
}

static void guards_a_lead_from_its_break_point(void **state)
{
    struct table *table = table_new(
        *state,
        RED_AND_BLUE("rounds") "[victory]\nscoring = each-turn\nbreak-point = "
                               "50%\n" OBJECTIVE("Goal", "10,10")
                                   UNIT("A", "red", "3 rifles", "10,10") FAR_OFF);
    int32_t worth[2];
    for (int32_t is_behind = 0; is_behind < 2; is_behind++) {
        table->last.game.board.score[0] = 50;
        table->last.game.board.score[1] = 100 * is_behind;
        struct scratch_dice scratch = {1};
        const struct view view = view_for(*state, &table->last, 0);
        struct situation situation = situation_read(*state, &view.game, 0, &scratch);
        assign_pieces(&situation);
        assert_int_equal(situation_is_ahead(&situation), !is_behind);
        worth[is_behind] = situation.own.pieces[0].worth;
    }
    assert_true(worth[0] > worth[1]);
}

static void finds_the_bridge(void **state)
{
    struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") LINE("River", "water", "0,20 48,20")
                    LINE("Road", "road", "22,16 22,24") OBJECTIVE("Goal", "4,30")
                        UNIT("A", "red", "3 rifles", "4,10") FAR_OFF);
    play_turns(table, 7);
    assert_int_equal(objective_holder(table->board, 0), 0);
}

static void takes_infantry_round_wire_and_tanks_through_it(void **state)
{
#define BEFORE_WIRE(stands)                                                            \
    RED_AND_BLUE("rounds")                                                             \
    LINE("W", "wire", "16,14 24,14")                                                   \
    OBJECTIVE("Goal", "20,24")                                                         \
    "[victory]\nscoring = each-turn\n" UNIT("A", "red", stands, "20,8") FAR_OFF
    assert_non_null(strstr(bot_text(table_new(*state, BEFORE_WIRE("3 rifles")), 1),
                           ",14 then 20,24"));
    assert_null(
        strstr(bot_text(table_new(*state, BEFORE_WIRE("3 tank")), 1), " then "));
}

/* The guns cover the objective, and the hill hides the tanks until they go for it. */
static void keeps_its_armour_back_until_the_end_is_near(void **state)
{
    struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") SHAPE("H", "hill", "12,8 36,8 36,10 12,10")
                    OBJECTIVE("Goal", "24,17") UNIT("A", "red", "2 tank", "24,4")
                        UNIT("Guns", "blue", "2 at-gun", "24,44"));
    play_turns(table, 3);
    assert_int_equal(table_stands(table, "A"), 2);
    assert_int_equal(objective_holder(table->board, 0), NONE);
    table->board->turns_taken[0] = table->board->turns_taken[1] = 9;
    const struct view view = view_for(*state, &table->last, 0);
    const struct turn_orders orders = {.orders =
                                           policy_orders(*state, &view, POLICY_BOT, 1)};
    table_play_orders(table, &orders, "* | *");
    assert_int_equal(objective_holder(table->board, 0), 0);
}

static void does_not_drag_a_gun_to_a_far_objective(void **state)
{
    const struct table *table =
        table_new(*state, RED_AND_BLUE("rounds") OBJECTIVE("Goal", "4,30")
                              UNIT("A", "red", "2 at-gun", "24,4")
                                  UNIT("B", "blue", "2 tank", "30,40"));
    struct scratch_dice scratch = {1};
    const struct view view = view_for(*state, &table->last, 0);
    struct situation situation = situation_read(*state, &view.game, 0, &scratch);
    assign_pieces(&situation);
    assert_point(situation.own.pieces[0].assignment.at, AT(30, 40));
}

static void shares_its_units_among_the_objectives(void **state)
{
    struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") OBJECTIVE("Near", "10,12")
                    OBJECTIVE("Far", "30,12") UNIT("A", "red", "3 rifles", "10,4")
                        UNIT("B", "red", "3 rifles", "10,7") FAR_OFF);
    play_turns(table, 4);
    assert_int_equal(objective_holder(table->board, 0), 0);
    assert_int_equal(objective_holder(table->board, 1), 0);
}

static void is_blind_to_what_a_marker_hides(void **state)
{
    struct table *table = table_load(*state, "tests/scenarios/lane.ini");
    table_play(table, "M1 deploy 34,24\nM2 deploy 34,28", "* | *");
    table_play(table, "", "* | *");
    const char *first = bot_text(table, 1);
    assert_contains(first, "fire at M");

    /* Hand each secret on to the next marker, all the way round. */
    struct marker_secrets *secrets = table->last.game.secrets.markers;
    const int32_t last = table->board->marker_count - 1;
    for (int32_t turn = 0; turn < last; turn++) {
        const struct marker_secrets carried = secrets[0];
        memmove(secrets, secrets + 1, (size_t)last * sizeof *secrets);
        secrets[last] = carried;
        assert_string_equal(bot_text(table, 1), first);
    }
}

static void places_every_marker_and_varies_them(void **state)
{
    const struct table *table = table_load(*state, "tests/scenarios/lane.ini");
    for (int32_t marker = 0; marker < table->board->marker_count; marker++) {
        assert_contains(bot_text(table, 1),
                        string_format(*state, "M%d deploy", marker + 1));
    }
    assert_string_equal(bot_text(table, 1), bot_text(table, 1));
    assert_string_not_equal(bot_text(table, 1), bot_text(table, 2));
}

static void tows_its_guns_into_range(void **state)
{
    struct table *table =
        table_new(*state, RED_AND_BLUE("rounds") OBJECTIVE("Goal", "40,44")
                              UNIT("Guns", "red", "2 at-gun", "6,2")
                                  UNIT("Trucks", "red", "2 truck", "6,9") FAR_OFF);
    play_turns(table, 6);
    assert_int_equal(table_unit(table, "Guns")->presence, PRESENCE_ON_TABLE);
    assert_true(within(table_unit(table, "Guns")->at, AT(40, 44), 32 * INCH));
}

static void keeps_its_leader_with_the_troops(void **state)
{
    struct table *table = table_new(
        *state,
        RED_AND_BLUE("rounds") OBJECTIVE("Goal", "10,20") OBJECTIVE(
            "Other", "36,4") "[stand officer]\nlike = rifles\ntraits = "
                             "leader\n" UNIT("Chief", "red", "1 officer", "26,4")
                                 UNIT("Foot", "red", "6 rifles", "10,18") FAR_OFF);
    play_turns(table, 4);
    assert_int_equal(unit_leader(table->board, table_index(table, "Foot")),
                     table_index(table, "Chief"));
}

static void goes_round_mines_and_over_a_ford(void **state)
{
#define GROUNDS "[ground mines]\nhits-on = 4+\n[ground ford]\ncrosses-water = yes\n"
    static const struct {
        const char *terrain;
        bool must_cross;
    } cases[] = {
        {SHAPE("M", "mines", "16,12 26,12 26,15 16,15"), false},
        {SHAPE("M", "mines", "21.5,12 30,12 30,15 21.5,15"), false},
        {SHAPE("R", "water", "0,12 48,12 48,15 0,15")
             SHAPE("F", "ford", "6,11 12,11 12,16 6,16"),
         false},
        {SHAPE("M", "mines", "0,12 48,12 48,15 0,15"), true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table *table = table_new(
            *state,
            string_format(*state,
                          RED_AND_BLUE("rounds") GROUNDS OBJECTIVE("Goal", "20,26")
                              UNIT("A", "red", "5 rifles", "20,4") FAR_OFF "%s",
                          cases[i].terrain));
        bool entered = false;
        for (int32_t turn = 0; turn < 9; turn++) {
            const struct view view = view_for(table->arena, &table->last, 0);
            const struct turn_orders orders = {
                .orders = policy_orders(table->arena, &view, POLICY_BOT, 1)};
            table_play_orders(table, &orders, "*3");
            entered |= table_count(table, EVENT_MINES, "A") > 0;
            table_play(table, "", "*3");
        }
        assert_int_equal(entered, cases[i].must_cross);
        assert_int_equal(table->board->objectives[0].holder, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(makes_the_obvious_choice),
        ARENA_TEST(goes_round_mines_and_over_a_ford),
        ARENA_TEST(tows_its_guns_into_range),
        ARENA_TEST(keeps_its_leader_with_the_troops),
        ARENA_TEST(storms_a_building_from_three_sides),
        ARENA_TEST(concentrates_its_fire),
        ARENA_TEST(guards_a_lead_from_its_break_point),
        ARENA_TEST(finds_the_bridge),
        ARENA_TEST(takes_infantry_round_wire_and_tanks_through_it),
        ARENA_TEST(keeps_its_armour_back_until_the_end_is_near),
        ARENA_TEST(does_not_drag_a_gun_to_a_far_objective),
        ARENA_TEST(shares_its_units_among_the_objectives),
        ARENA_TEST(is_blind_to_what_a_marker_hides),
        ARENA_TEST(places_every_marker_and_varies_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
