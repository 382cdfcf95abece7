#include "tests/support/fight.h"

#define FIELD RED_AND_BLUE("differential")
#define RED(stands) UNIT("A", "red", stands, "24,14")
#define BLUE(stands) UNIT("B", "blue", stands, "24,20")
#define GO "A assault B"

static void assert_values(const struct table *table, int32_t attacker, int32_t defender)
{
    const struct event *melee = table_event(table, EVENT_MELEE, NULL);
    assert_int_equal(table_count(table, EVENT_MELEE, NULL), 1);
    assert_int_equal(melee->attacker_value, attacker);
    assert_int_equal(melee->defender_value, defender);
    assert_int_equal(melee->differential, attacker - defender);
}

static void a_battalion_has_its_companys_value_and_moves_to_contact(void **state)
{
    struct table *table = table_new(*state, FIELD RED("2 grenadier") BLUE("4 light"));
    assert_int_equal(men_of(table, "B"), 16);
    table_play(table, GO, "3 3");
    assert_values(table, 4, 3);
    assert_true(gap_between(table, "A", "B") <= STAND_CONTACT);
}

static void those_fighting_one_enemy_form_one_melee_and_share_the_losses(void **state)
{
    struct table *table =
        table_new(*state, FIELD UNIT("A", "red", "4 line", "21,14")
                              UNIT("C", "red", "4 grenadier", "27,14") BLUE("4 line"));
    table_play(table, GO "\nC assault B", "1 2");
    assert_values(table, 7, 3);
    assert_int_equal(men_of(table, "A"), 15);
    assert_int_equal(men_of(table, "C"), 15);
    assert_int_equal(men_of(table, "B"), 14);
}

static void separate_enemies_make_separate_melees(void **state)
{
    struct table *table = table_new(
        *state, FIELD RED("4 line") BLUE("4 line") UNIT("C", "red", "4 line", "10,14")
                    UNIT("D", "blue", "4 line", "10,20"));
    table_play(table, GO "\nC assault D", "3 4 3 4");
    assert_int_equal(table_count(table, EVENT_MELEE, NULL), 2);
}

static void an_enemy_that_is_touched_joins_the_defence(void **state)
{
    struct table *table =
        table_new(*state, FIELD RED("4 line") UNIT("B", "blue", "2 line", "22.5,20")
                              UNIT("D", "blue", "2 light", "25.5,20"));
    table_play(table, GO, "5 5");
    assert_values(table, 3, 6);
}

static int32_t charted(int32_t twice)
{
    return twice < 0 ? 0 : lesser(twice / 2, 6);
}

static void the_shipped_chart_follows_its_formula(void **state)
{
    const struct rulebook *book =
        &table_new(*state, FIELD RED("4 line") BLUE("4 line"))->scenario->rulebook;
    int32_t row = 0;
    for (int32_t total = -10; total <= 30; total++) {
        row += row + 1 < book->chart_count && book->chart[row + 1].total == total;
        assert_int_equal(book->chart[row].defender_loss, charted(total - 3));
        assert_int_equal(book->chart[row].attacker_loss, charted(11 - total));
    }
}

static void the_side_that_lost_more_tests_or_falls_back(void **state)
{
    struct table *table = table_new(*state, FIELD RED("4 line") BLUE("4 line"));
    table_play(table, GO, "6 5 4");
    for (int32_t company = 0; company < 4; company++) {
        assert_int_equal(men_in_stand(table, "B", company), 3);
    }
    assert_int_equal(men_of(table, "A"), 16);
    assert_point(table_unit(table, "B")->at, AT(24, 20));

    table = table_new(*state, FIELD RED("4 line") BLUE("4 line"));
    table_play(table, GO, "1 1 3");
    assert_int_equal(men_of(table, "A"), 12);
    assert_true(has_status(table, "A", STATUS_FALLING_BACK));
    assert_true(gap_between(table, "A", "B") >= INCHES(7));
}

static void a_battalion_down_to_one_company_is_removed(void **state)
{
    struct table *table = table_new(*state, FIELD RED("4 line") BLUE("2 line"));
    const int32_t first = table_unit(table, "B")->first_stand;
    table->board->stands[first].men = 2;
    table->board->stands[first + 1].men = 2;
    table_play(table, GO, "4 5");
    assert_int_equal(table_event(table, EVENT_DESTROYED, "B")->outcome,
                     REASON_LAST_COMPANY);
}

static void a_wall_adds_one_for_each_company_behind_it(void **state)
{
    static const struct {
        const char *scenario;
        int32_t value;
    } cases[] = {
        {FIELD RED("4 line") BLUE("3 light") LINE("W", "wall", "18,19.5 30,19.5"), 6},
        {FIELD RED("4 line") BLUE("3 light") LINE("W", "wall", "18,19 30,19"), 6},
        {FIELD RED("4 line") BLUE("3 light") LINE("W", "wall", "18,20 30,20"), 6},
        {FIELD RED("4 line") BLUE("3 light") LINE("W", "wall", "18,21 30,21"), 3},
        {FIELD RED("4 line") BLUE("3 light") LINE("W", "wall", "18,16 30,16"), 3},
        {FIELD RED("4 line")
             BLUE("3 light") "formation = column\n" LINE("W", "wall", "18,18 30,18"),
         4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table *table = table_new(*state, cases[i].scenario);
        table_play(table, GO, "*6");
        assert_values(table, 3, cases[i].value);
    }
}

static void a_battalion_in_contact_may_break_off(void **state)
{
    struct table *table = table_new(*state, FIELD RED("4 line") BLUE("4 line"));
    assert_int_equal(refusal_of(table, "A break off"), REASON_NOT_ENGAGED);
    table_play(table, GO, "3 4");
    assert_int_equal(refusal_of(table, "B break off\nB assault A"),
                     REASON_BUSY_BREAKING_OFF);
    table_play(table, "B break off\nB hold fire", "");
    assert_point(table_unit(table, "B")->at, AT(24, 26));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_battalion_has_its_companys_value_and_moves_to_contact),
        ARENA_TEST(those_fighting_one_enemy_form_one_melee_and_share_the_losses),
        ARENA_TEST(separate_enemies_make_separate_melees),
        ARENA_TEST(an_enemy_that_is_touched_joins_the_defence),
        ARENA_TEST(the_shipped_chart_follows_its_formula),
        ARENA_TEST(the_side_that_lost_more_tests_or_falls_back),
        ARENA_TEST(a_battalion_down_to_one_company_is_removed),
        ARENA_TEST(a_wall_adds_one_for_each_company_behind_it),
        ARENA_TEST(a_battalion_in_contact_may_break_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
