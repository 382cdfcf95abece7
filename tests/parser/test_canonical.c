#include "tests/support/typing.h"

#include "parser/stored/canonical.h"
#include "parser/text/names.h"
#include "parser/text/quantity.h"
#include "rules/model/order_shape.h"
#include "rules/model/scratch_dice.h"
#include "rules/turn/target.h"

static void every_length_reads_back_exactly(void **state)
{
    for (enum measure measure = MEASURE_INCHES; measure <= MEASURE_CENTIMETRES;
         measure++) {
        for (int32_t length = 0; length <= 240 * INCH; length++) {
            const char *text = canonical_length(*state, measure, length);
            int64_t decimal = 0;
            assert_true(decimal_scan(&text, &decimal));
            assert_int_equal(decimal_length(decimal, measure_length(measure)), length);
        }
    }
    assert_string_equal(canonical_length(*state, MEASURE_INCHES, 6096), "24");
    assert_string_equal(canonical_length(*state, MEASURE_INCHES, 6121), "24.1");
    assert_string_equal(canonical_length(*state, MEASURE_INCHES, 1), "0.004");
    assert_string_equal(canonical_length(*state, MEASURE_CENTIMETRES, -205), "-2.05");
}

static void names_and_facts_have_one_text(void **state)
{
    static const char text[] = "red: \"Squad #1\" move 24,18 then 20.5,3 by road\n"
                               "red2: Первый fire at M2 else \"St. Mary's\"\n"
                               "red: resign\nblue: resign\n"
                               "referee: time up\nreferee: end\n";
    const struct scenario *scenario = typing_view(*state)->game.board.scenario;
    struct turn_orders orders;
    struct fault fault;
    assert_true(canonical_read(*state, scenario, text, &orders, &fault));
    assert_int_equal(orders.orders.count, 2);
    assert_point(orders.orders.items[0].places.points[1], AT(20.5, 3));
    assert_int_equal(orders.orders.items[1].seat, 1);
    assert_int_equal(orders.orders.items[1].targets[0].index, 1);
    assert_int_equal(orders.resigned, 5);
    assert_true(orders.time_up && orders.ended_by_host);
}

static void any_other_text_is_refused(void **state)
{
    static const char *const texts[] = {
        "red: 1st hold",
        "red: 1st hold\r\n",
        "red:  1st hold\n",
        "Red: 1st hold\n",
        "red: 1ST hold\n",
        "red: \"1st\" hold\n",
        "red: 2 Para hold\n",
        "red: \"2 Para hold\n",
        "red: 1st move 24.0,18\n",
        "red: 1st move 024,18\n",
        "red: 1st move -0,18\n",
        "red: 1st move 24.001,18\n",
        "red: 1st move 99999999999999999999,18\n",
        "red: 1st move Bridge\n",
        "red: M01 hold\n",
        "red: M0 hold\n",
        "red: 1st when assaulted counter while 0 stands\n",
        "red: resign\nred: resign\n",
        "blue: resign\nred: resign\n",
        "referee: time up\nred: 1st hold\n",
        "\n",
    };
    const struct scenario *scenario = typing_view(*state)->game.board.scenario;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct turn_orders orders;
        struct fault fault;
        if (canonical_read(*state, scenario, texts[i], &orders, &fault)) {
            fail_msg("accepted %s", texts[i]);
        }
        assert_contains(fault.message, "line ");
    }
}

/* Only what red may name: its own ten units, and enemies that it sees. */
static struct ref any_ref(struct scratch_dice *seed, uint32_t kinds, bool is_subject)
{
    const int32_t counts[] = {[REF_UNIT] = is_subject ? 10 : 12,
                              [REF_MARKER] = is_subject ? 0 : 4,
                              [REF_TERRAIN] = 5,
                              [REF_OBJECTIVE] = 2,
                              [REF_STAND_TYPE] = 8};
    for (;;) {
        const enum ref_kind kind = (enum ref_kind)scratch_below(seed, COUNT_OF(counts));
        if ((kinds & KIND_BIT(kind)) && counts[kind] > 0) {
            return ref_to(kind, scratch_below(seed, counts[kind]));
        }
    }
}

static void fill(struct arena *arena, struct scratch_dice *seed,
                 const struct verb_piece *piece, struct order *order)
{
    const int32_t count = 1 + (piece->joiner ? scratch_below(seed, 2) : 0);
    struct point *places = ARENA_ARRAY(arena, struct point, count);
    struct ref *targets = ARENA_ARRAY(arena, struct ref, count);
    for (int32_t i = 0; i < count && piece->part == PART_PLACES; i++) {
        places[i].x = scratch_below(seed, 48 * INCH + 1);
        places[i].y = scratch_below(seed, 60 * INCH + 1);
        order->places = (struct path){places, count};
    }
    for (int32_t i = 0; i < count && piece->part == PART_TARGETS; i++) {
        targets[i] = any_ref(seed, piece->kinds, false);
        order->targets = targets;
        order->target_count = count;
    }
    const int32_t pick = scratch_below(seed, 12);
    order->by_road |= piece->part == PART_BY_ROAD;
    order->compass += piece->part == PART_COMPASS ? NORTH + pick % 4 : 0;
    order->formation += piece->part == PART_FORMATION ? pick % 3 : 0;
    order->class += piece->part == PART_CLASS ? pick % 4 : 0;
    order->works += piece->part == PART_WORKS ? TERRAIN_WIRE + pick % 4 : 0;
    order->number += piece->part == PART_NUMBER ? 1 + pick : 0;
}

static struct order any_order(struct arena *arena, struct scratch_dice *seed,
                              enum order_kind kind)
{
    const struct verb *verb = verb_of(kind);
    struct order order = {.kind = kind};
    if (verb->subjects != 0) {
        order.subject = any_ref(seed, verb->subjects, true);
    }
    for (size_t i = 0; i < VERB_PIECES; i++) {
        if (!verb->pieces[i].optional || scratch_below(seed, 2)) {
            fill(arena, seed, &verb->pieces[i], &order);
        }
    }
    return order;
}

static void assert_same(const struct order *a, const struct order *b)
{
    assert_int_equal(a->kind, b->kind);
    assert_true(ref_equals(a->subject, b->subject));
    assert_int_equal(a->target_count, b->target_count);
    for (int32_t i = 0; i < a->target_count; i++) {
        assert_true(ref_equals(a->targets[i], b->targets[i]));
    }
    assert_int_equal(a->places.count, b->places.count);
    for (int32_t i = 0; i < a->places.count; i++) {
        assert_point(a->places.points[i], b->places.points[i]);
    }
    assert_true(a->by_road == b->by_road && a->compass == b->compass &&
                a->formation == b->formation && a->works == b->works &&
                a->class == b->class && a->number == b->number);
}

/* Where the engine would refuse a verb, a player who types it means the one that fits.
 */
static enum order_kind kind_meant(const struct view *view, const struct order *order)
{
    if (order->kind == ORDER_ENTER &&
        view->game.board.terrain[order->targets[0].index].kind != TERRAIN_BUILDING) {
        return ORDER_MOVE;
    }
    return order->kind == ORDER_CHARGE && order->places.count == 0 ? ORDER_ASSAULT
                                                                   : order->kind;
}

/* Likewise, whoever attacks open ground means the one enemy that holds it. */
static void put_holders_for_ground(struct arena *arena, const struct view *view,
                                   struct order *order, const struct order *read)
{
    struct ref *targets = ARENA_ARRAY(arena, struct ref, order->target_count);
    for (int32_t i = 0; i < order->target_count; i++) {
        targets[i] = order->targets[i];
        if (targets[i].kind == REF_TERRAIN && i < read->target_count &&
            read->targets[i].kind == REF_UNIT) {
            assert_int_not_equal(
                target_refusal(&view->game.board, view->side, targets[i]).reason,
                REASON_NONE);
            targets[i] = read->targets[i];
        }
    }
    order->targets = targets;
}

static void any_order_comes_back_through_both_readers(void **state)
{
    struct view *view = arena_copy(*state, typing_view(*state), 1, sizeof *view);
    struct scenario *scenario =
        arena_copy(*state, view->game.board.scenario, 1, sizeof *scenario);
    view->game.board.scenario = scenario;
    struct scratch_dice seed = {7};
    for (int32_t round = 0; round < 100 * ORDER_KIND_COUNT; round++) {
        struct arena *arena = arena_new();
        struct order order = any_order(arena, &seed, round % ORDER_KIND_COUNT);
        scenario->double_blind = order_is_blind(order.kind);
        assert_true(order_is_well_formed(&view->game.board, &order));
        const char *sealed = canonical_write(
            arena, scenario, &(struct turn_orders){.orders = {&order, 1}});
        struct turn_orders strict;
        struct fault fault;
        assert_true(canonical_read(arena, scenario, sealed, &strict, &fault));
        assert_same(&order, &strict.orders.items[0]);

        const char *typed = canonical_order(arena, scenario, &order);
        const enum order_kind meant = kind_meant(view, &order);
        if (meant != order.kind) {
            assert_int_equal(orders_read(arena, view, typed).items[0].order.kind,
                             meant);
        } else {
            const struct order *read = &orders_read(arena, view, typed).items[0].order;
            put_holders_for_ground(arena, view, &order, read);
            assert_string_equal(typing_summary(arena, view, typed),
                                canonical_order(arena, scenario, &order));
            assert_same(&order, read);
        }
        arena_free(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_length_reads_back_exactly),
        ARENA_TEST(names_and_facts_have_one_text),
        ARENA_TEST(any_other_text_is_refused),
        ARENA_TEST(any_order_comes_back_through_both_readers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
