#include "tests/support/fight.h"
#include "tests/support/mission_table.h"

#include "rules/engine/estimate_action.h"
#include "rules/model/scratch_dice.h"

#define DUEL(book, red, blue)                                                          \
    RED_AND_BLUE(book) UNIT("A", "red", red, "24,14") UNIT("B", "blue", blue, "24,20")

/* Four standard deviations of a share, at the worst. */
enum { TRIALS = 10000, SLACK_PER_MILLE = 20 };

static struct estimate odds(const struct table *table, const char *pending,
                            const char *attack)
{
    const struct view view = view_for(table->arena, &table->last, 0);
    struct scratch_dice scratch = {1944};
    const struct dice dice = scratch_as_dice(&scratch);
    return estimate_order(&view, table_orders(table, pending).orders,
                          table_orders(table, attack).orders.items, &dice, TRIALS);
}

static void assert_chance(const struct estimate *estimate, enum reason outcome,
                          double exact)
{
    int32_t per_mille = 0;
    int32_t total = 0;
    for (int32_t i = 0; i < estimate->chance_count; i++) {
        per_mille += estimate->chances[i].outcome == outcome
                         ? estimate->chances[i].per_mille
                         : 0;
        total += estimate->chances[i].per_mille;
    }
    assert_int_equal(total, 1000);
    assert_float_equal(per_mille, 1000 * exact, SLACK_PER_MILLE);
}

static void fire_at_a_platoon_in_the_open(void **state)
{
    /* Each die kills with chance 2/3 x 2/3, and five hits of five pin. */
    const struct estimate estimate = odds(
        table_new(*state, DUEL("rounds", "5 rifles", "9 rifles")), "", "A fire at B");
    assert_chance(&estimate, REASON_TARGET_PINNED, 32.0 / 243);
    assert_chance(&estimate, REASON_NO_EFFECT, (3125.0 - 32) / 59049);
    assert_float_equal(estimate.enemy.stands, 100 * 5 * 4.0 / 9, 5);
    assert_int_equal(estimate.own.stands, 0);
    assert_false(estimate.counts_men);
}

static void a_pending_move_counts(void **state)
{
    const struct table *table =
        table_new(*state, DUEL("rounds", "1 rifles", "1 rifles"));
    const struct estimate estimate = odds(table, "A move 24,12", "A fire at B");
    assert_chance(&estimate, REASON_TARGET_DESTROYED, 1.0 / 2 * 2 / 3);
}

static void an_assault_of_one_stand_on_another(void **state)
{
    /* The striker wins at once with chance 1/2 + 1/4, or else the roles swap: w = 3/4 +
     * (1 - w) / 4 = 4/5. The attacker lives to strike with chance 5/9. */
    const struct estimate estimate = odds(
        table_new(*state, DUEL("rounds", "1 rifles", "1 rifles")), "", "A assault B");
    assert_chance(&estimate, REASON_ATTACK_STOPPED, 4.0 / 9);
    assert_chance(&estimate, REASON_ATTACK_WON, 5.0 / 9 * 4 / 5);
    assert_chance(&estimate, REASON_ATTACK_LOST, 5.0 / 9 / 5);
}

static void a_melee_counts_the_battalions_already_ordered_in(void **state)
{
    /* At +1, a throw of 6 is even, and the garrison loses 2.25 men on average. */
    const struct table *table = table_load(*state, "tests/scenarios/farm.ini");
    const struct estimate estimate =
        odds(table, "Second assault Farm\nThird assault Farm", "Premier assault Farm");
    assert_chance(&estimate, REASON_MELEE_EVEN, 5.0 / 36);
    assert_chance(&estimate, REASON_MELEE_WON, 21.0 / 36);
    assert_float_equal(estimate.enemy.men, 225, 5);
    assert_true(estimate.counts_men);
}

static void a_charge_of_three_dice_against_one(void **state)
{
    const struct table *table = table_load(*state, "tests/scenarios/charge.ini");
    const struct estimate estimate =
        odds(table, "Zug fire at Baker", "Zug charge Baker");
    assert_int_equal(estimate.chances[0].outcome, REASON_DEFENDER_BROKE);
    assert_chance(&estimate, REASON_DEFENDER_BROKE, 66.0 / 81);
    assert_chance(&estimate, REASON_CHARGE_TIED, 13.0 / 81);
    assert_chance(&estimate, REASON_ATTACKER_BROKE, 2.0 / 81);
    assert_int_equal(table_stands(table, "Baker"), 3);
}

static void an_attack_that_cannot_happen_gives_the_reason(void **state)
{
    const struct table *table = table_load(*state, "tests/scenarios/bridge.ini");
    assert_int_equal(odds(table, "", "1st fire at Grenadiers").refusal.reason,
                     REASON_OUT_OF_RANGE);
    assert_int_equal(odds(table, "", "1st assault Grenadiers").refusal.reason,
                     REASON_BEYOND_APPROACH);
    assert_int_equal(odds(table, "", "1st hold").refusal.reason, REASON_NOT_UNDERSTOOD);
}

static void a_player_may_ask_during_the_enemys_turn(void **state)
{
    const struct table *table =
        table_new(*state, DUEL("rounds", "1 rifles", "1 rifles"));
    const struct turn_orders orders = table_orders(table, "blue: B fire at A");
    const struct view view = view_for(table->arena, &table->last, 1);
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    const struct estimate estimate = estimate_attack(
        &view, (struct order_list){0}, orders.orders.items, &dice, TRIALS);
    assert_chance(&estimate, REASON_TARGET_DESTROYED, 4.0 / 9);
}

static void the_enemys_standing_orders_stay_secret(void **state)
{
    const struct table *table =
        table_new(*state, DUEL("rounds", "3 rifles", "3 rifles"));
    const struct estimate before = odds(table, "", "A assault B");
    table->last.game.secrets.units[1].standing.break_off = true;
    const struct estimate after = odds(table, "", "A assault B");
    assert_memory_equal(before.chances, after.chances, sizeof before.chances);
}

#define FAR_BLUE UNIT("Far", "blue", "1 rifles", "46,46")
#define MINES "[ground minefield]\nhits-on = 4+\n"
#define WATCHFUL RED_AND_BLUE("rounds") "switches = overwatch\n"

static void crossing_wire_takes_every_stands_check(void **state)
{
    const struct estimate estimate =
        odds(table_new(*state, RED_AND_BLUE("rounds") LINE("W", "wire", "0,14 40,14")
                                   UNIT("A", "red", "3 rifles", "20,11") FAR_BLUE),
             "", "A move 20,16");
    assert_chance(&estimate, REASON_GETS_THERE, 1.0 / 8);
    assert_chance(&estimate, REASON_PARTED_BY_WIRE, 6.0 / 8);
    assert_chance(&estimate, REASON_HELD_BY_WIRE, 1.0 / 8);
}

static void bad_going_is_certain_and_a_run_is_not(void **state)
{
    const struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") SHAPE("R", "rough", "0,0 40,0 40,40 0,40")
                    UNIT("A", "red", "1 rifles", "20,10") FAR_BLUE);
    const struct estimate walk = odds(table, "", "A move 20,15.4");
    assert_chance(&walk, REASON_STILL_ON_ITS_WAY, 1);
    assert_int_equal(walk.trials, 1);
    const struct estimate run = odds(table, "", "A run 20,15.4");
    assert_chance(&run, REASON_GETS_THERE, 2.0 / 6);
}

static void a_minefield_costs_stands(void **state)
{
    /* A mine hits on 4+, and the stand saves on 5+. */
    const struct estimate estimate = odds(
        table_new(*state, RED_AND_BLUE("rounds")
                              MINES SHAPE("M", "minefield", "0,12 40,12 40,14 0,14")
                                  UNIT("A", "red", "2 rifles", "20,10") FAR_BLUE),
        "", "A move 20,15");
    assert_chance(&estimate, REASON_GETS_THERE, 4.0 / 9);
    assert_chance(&estimate, REASON_MOVER_HURT, 4.0 / 9);
    assert_chance(&estimate, REASON_MOVER_DESTROYED, 1.0 / 9);
    assert_float_equal(estimate.own.stands, 100 * 2.0 / 3, 3);
}

static void a_move_risks_overwatch_whoever_is_really_watching(void **state)
{
    const struct table *table =
        table_new(*state, WATCHFUL UNIT("A", "red", "3 rifles", "24,10")
                              UNIT("B", "blue", "1 rifles", "24,24"));
    const struct estimate estimate = odds(table, "", "A move 24,14");
    assert_true(estimate.is_exposed);
    assert_int_equal(estimate.own.stands, 0);
    assert_float_equal(estimate.if_watched.stands, 100 * 4.0 / 9, 3);
    table->last.game.secrets.units[1].standing.watch_spent = true;
    assert_int_equal(odds(table, "", "A move 24,14").if_watched.stands,
                     estimate.if_watched.stands);
}

static void overwatch_has_the_odds_of_its_present_shot(void **state)
{
    const struct table *table =
        table_new(*state, WATCHFUL UNIT("A", "red", "1 rifles", "24,10")
                              UNIT("C", "red", "1 rifles", "2,2")
                                  UNIT("B", "blue", "1 rifles", "24,24"));
    const struct estimate estimate = odds(table, "", "A overwatch");
    assert_true(ref_equals(estimate.other, table_ref(table, "B")));
    assert_chance(&estimate, REASON_TARGET_DESTROYED, 4.0 / 9);
    assert_int_equal(odds(table, "", "C overwatch").refusal.reason,
                     REASON_NOTHING_TO_WATCH);
}

static void digging_in_is_a_skill_check(void **state)
{
    const struct table *table = table_new(
        *state, RED_AND_BLUE("rounds")
                    UNIT("A", "red", "3 rifles", "20,10") "skill = veteran\n" UNIT(
                        "T", "red", "1 tank", "30,10") FAR_BLUE);
    const struct estimate estimate = odds(table, "", "A dig in");
    assert_int_equal(estimate.chances[0].outcome, REASON_DUG_IN);
    assert_int_equal(estimate.chances[0].per_mille, 667);
    assert_int_equal(odds(table, "", "T dig in").refusal.reason, REASON_CANNOT_DIG);
}

#define LED(book)                                                                      \
    RED_AND_BLUE(book)                                                                 \
    "[stand officer]\nlike = rifles\ntraits = leader\n" UNIT("A", "red", "3 rifles",   \
                                                             "20,10")                  \
        UNIT("HQ", "red", "1 officer", "20,20") FAR_BLUE

static void a_rally_counts_a_leader_who_is_sent_to_help(void **state)
{
    static const struct {
        const char *text;
        uint32_t status;
        double alone, led;
    } cases[] = {{LED("rounds"), STATUS_PINNED, 1.0 / 2, 2.0 / 3},
                 {LED("reputation"), STATUS_DISORDERED, 8.0 / 9, 35.0 / 36}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct table *table = table_new(*state, cases[i].text);
        table_unit(table, "A")->status |= cases[i].status;
        const struct estimate alone = odds(table, "", "A rally");
        assert_chance(&alone, REASON_RALLIED, cases[i].alone);
        const struct estimate led = odds(table, "HQ move 20,14", "A rally");
        assert_chance(&led, REASON_RALLIED, cases[i].led);
        assert_true(ref_equals(led.other, table_ref(table, "HQ")));
    }
}

static void a_square_is_weighed_against_the_nearest_cavalry(void **state)
{
    const struct table *table = table_new(
        *state, DUEL("differential", "4 line",
                     "4 horse") "[stand horse]\nlike = line\nclass = cavalry\n");
    const struct estimate line = odds(table, "", "A form line");
    const struct estimate square = odds(table, "", "A form square");
    assert_true(ref_equals(square.other, table_ref(table, "B")));
    assert_true(line.own.men > line.enemy.men);
    assert_true(square.own.men < square.enemy.men);
    assert_true(square.chances[0].outcome == REASON_MELEE_WON ||
                square.chances[0].outcome == REASON_ENEMY_DRIVEN_OFF);
    assert_int_equal(odds(table_new(*state, DUEL("differential", "4 line", "4 line")),
                          "", "A form square")
                         .refusal.reason,
                     REASON_NO_CAVALRY_NEAR);
}

#define GUNNER(keys) RED_AND_BLUE("rounds") "[stand gunner]\nlike = rifles\n" keys

static void indirect_fire_needs_a_friend_who_sees(void **state)
{
    struct table *table =
        table_new(*state, GUNNER("traits = indirect\n")
                              SHAPE("H", "building", "20,14 28,14 28,16 20,16")
                                  UNIT("A", "red", "1 gunner", "24,10")
                                      UNIT("Eyes", "red", "1 rifles", "40,22")
                                          UNIT("B", "blue", "1 rifles", "24,22"));
    assert_true(odds(table, "", "A fire at B").enemy.stands > 0);
    table_put(table, "Eyes", AT(24, 6));
    assert_int_not_equal(odds(table, "", "A fire at B").refusal.reason, REASON_NONE);
}

static void a_flank_and_a_second_weapon_count(void **state)
{
    const struct table *table = table_new(
        *state,
        GUNNER("anti-tank = 8\nfirepower = 1\n") "[stand twin]\nlike = "
                                                 "gunner\nsecond-weapon = "
                                                 "gunner\n[stand heavy]\nlike = "
                                                 "tank\narmour = 7\nside-armour = "
                                                 "1\n" UNIT("Front", "red", "1 gunner",
                                                            "24,10")
                                                     UNIT("Flank", "red", "1 twin",
                                                          "36,22")
                                                         UNIT("B", "blue", "1 heavy",
                                                              "24,22"));
    assert_int_equal(odds(table, "", "Front fire at B").enemy.stands, 0);
    const struct estimate estimate = odds(table, "", "Flank fire at B");
    assert_chance(&estimate, REASON_TARGET_DESTROYED, 8.0 / 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(fire_at_a_platoon_in_the_open),
        ARENA_TEST(a_pending_move_counts),
        ARENA_TEST(an_assault_of_one_stand_on_another),
        ARENA_TEST(a_melee_counts_the_battalions_already_ordered_in),
        ARENA_TEST(a_charge_of_three_dice_against_one),
        ARENA_TEST(an_attack_that_cannot_happen_gives_the_reason),
        ARENA_TEST(a_player_may_ask_during_the_enemys_turn),
        ARENA_TEST(the_enemys_standing_orders_stay_secret),
        ARENA_TEST(crossing_wire_takes_every_stands_check),
        ARENA_TEST(bad_going_is_certain_and_a_run_is_not),
        ARENA_TEST(a_minefield_costs_stands),
        ARENA_TEST(a_move_risks_overwatch_whoever_is_really_watching),
        ARENA_TEST(overwatch_has_the_odds_of_its_present_shot),
        ARENA_TEST(digging_in_is_a_skill_check),
        ARENA_TEST(a_rally_counts_a_leader_who_is_sent_to_help),
        ARENA_TEST(a_square_is_weighed_against_the_nearest_cavalry),
        ARENA_TEST(indirect_fire_needs_a_friend_who_sees),
        ARENA_TEST(a_flank_and_a_second_weapon_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
