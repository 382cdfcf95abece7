#include "tests/support/table.h"

#include "daemon/match/fingerprint.h"
#include "rules/view/view.h"

/* Blue's hidden unit, of so many stands, comes before one that is seen. */
static struct table *table_with(struct arena *arena, int hidden_stands)
{
    return table_new(
        arena,
        string_format(arena,
                      RED_AND_BLUE("rounds") UNIT("A", "red", "2 rifles", "5,5")
                          UNIT("H", "blue", "%d rifles", "30,40") "hidden = yes\n" UNIT(
                              "B", "blue", "2 rifles", "5,40")
                              LINE("Wall", "wall",
                                   "20,20 24,20") "[objective Mill]\nat = 10,20\n",
                      hidden_stands));
}

static bool same_fingerprint(const struct game *a, const struct game *b)
{
    return string_equals(fingerprint_of(a, NULL, 0).hex,
                         fingerprint_of(b, NULL, 0).hex);
}

struct member {
    const char *name;
    const void *place;
    bool in_first; /* revision */
};

#define ALWAYS(member)                                                                 \
    {                                                                                  \
#member, &(member), true                                                       \
    }
#define WHOLE(member)                                                                  \
    {                                                                                  \
#member, &(member), false                                                      \
    }

static void each_part_of_the_state_changes_the_fingerprint(void **state)
{
    struct game *game = &table_with(*state, 2)->last.game;
    struct board *board = &game->board;
    const struct unit *unit = &board->units[2];
    const struct stand *stand = &board->stands[unit->first_stand + 1];
    const struct mission_state *mission = &board->mission;
    struct unit_secrets *secrets = &game->secrets.units[2];
    const struct standing_orders *standing = &secrets->standing;
    const struct marker_secrets *marker = game->secrets.markers;
    struct point places[] = {AT(1, 1), AT(2, 2)};
    secrets->journey.places = (struct path){places, 2};
    /* clang-format off */
    const struct member members[] = {
        ALWAYS(board->turn), ALWAYS(board->to_move), ALWAYS(board->winner), ALWAYS(board->score[1]),
        WHOLE(board->phase), WHOLE(board->turns_taken[1]), WHOLE(board->edges[1]), WHOLE(board->ending),
        WHOLE(board->terrain->kind), WHOLE(board->terrain->is_line),
        WHOLE(board->terrain->outline.points[1].y),
        ALWAYS(board->objectives->at.x), ALWAYS(board->objectives->holder), WHOLE(board->objectives->placed),
        ALWAYS(unit->presence), ALWAYS(unit->status), WHOLE(unit->side), WHOLE(unit->at.y),
        WHOLE(unit->facing.x), WHOLE(unit->formation), WHOLE(unit->garrison), WHOLE(unit->transport),
        WHOLE(unit->combat.melee_with.index), WHOLE(unit->combat.wall),
        WHOLE(unit->mission.treasures), WHOLE(unit->mission.road.kind), WHOLE(unit->mission.arrival),
        WHOLE(unit->mission.was_destroyed), WHOLE(unit->mission.shelled),
        WHOLE(unit->mission.stays_out), WHOLE(unit->mission.eligible[1]),
        ALWAYS(stand->at.x), ALWAYS(stand->type), ALWAYS(stand->men), WHOLE(stand->unit),
        ALWAYS(board->markers->state), ALWAYS(board->markers->at.y), WHOLE(board->markers->side),
        WHOLE(mission->first), WHOLE(mission->set_up_step), WHOLE(mission->set_up_work),
        WHOLE(mission->resigned), WHOLE(mission->time_up), WHOLE(mission->works_left[1][WORKS_COUNT - 1]),
        WHOLE(mission->points_replaced[1]), WHOLE(mission->offers[1][1].kind),
        WHOLE(mission->offers[0][1].objective), WHOLE(mission->fortune_at.index),
        WHOLE(mission->heaps[TREASURE_HEAP_LIMIT - 1].count), WHOLE(mission->heaps[0].at.x),
        WHOLE(mission->heap_count), WHOLE(mission->plays_on),
        WHOLE(secrets->journey.kind), WHOLE(secrets->journey.by_road), WHOLE(places[1].x),
        WHOLE(standing->hold_fire), WHOLE(standing->break_off), WHOLE(standing->counter_while),
        WHOLE(standing->break_through_to.index),
        WHOLE(standing->break_through), WHOLE(standing->consolidates),
        WHOLE(standing->consolidate_to.y), WHOLE(standing->lead.index),
        WHOLE(secrets->mission.reserve_rank), WHOLE(secrets->mission.crept),
        WHOLE(marker->journey.by_road), ALWAYS(marker->unit.index),
    };
    /* clang-format on */
    board->markers->state = MARKER_ON_TABLE;
    game->secrets.markers->unit = unit_ref(1);
    for (board->revision = REVISION_FIRST; board->revision <= REVISION_CURRENT;
         board->revision++) {
        const struct digest before = fingerprint_of(game, NULL, 0);
        for (size_t i = 0; i < COUNT_OF(members); i++) {
            unsigned char *byte = (unsigned char *)members[i].place;
            *byte ^= 1;
            const struct digest after = fingerprint_of(game, NULL, 0);
            *byte ^= 1;
            const bool covered =
                members[i].in_first || board->revision > REVISION_FIRST;
            if (string_equals(before.hex, after.hex) == covered) {
                fail_msg("%s, in revision %d", members[i].name, board->revision);
            }
        }
    }
}

static void a_views_fingerprint_tells_nothing_of_a_hidden_unit(void **state)
{
    const struct resolution *small = &table_with(*state, 2)->last;
    const struct resolution *large = &table_with(*state, 5)->last;
    for (int32_t seat = NONE; seat < SIDE_COUNT; seat++) {
        const struct view a = view_for(*state, small, seat);
        const struct view b = view_for(*state, large, seat);
        assert_int_equal(same_fingerprint(&a.game, &b.game), seat != 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_part_of_the_state_changes_the_fingerprint),
        ARENA_TEST(a_views_fingerprint_tells_nothing_of_a_hidden_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
