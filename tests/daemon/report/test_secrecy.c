/* What the enemy and the public are sent tells nothing of a hidden fact. */
#include "tests/support/testing.h"

#include "tests/support/dispatch.h"

enum { PARTISANS, CONVOY, SEEDS = 3 };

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

/* Every byte that `seat` could be sent about the game as it stands. */
static struct bytes all_sent_to(const struct dispatch *game, int32_t seat)
{
    const struct view *view = dispatch_view(game, seat);
    struct text all = text_new(game->wording.arena);
    for (enum format format = 0; format < FORMAT_COUNT; format++) {
        struct bytes written;
        struct fault fault;
        if (report_write(&game->wording, view, &game->facts, format, &written,
                         &fault)) {
            text_add_bytes(&all, written.data, written.length);
        } else {
            text_add(&all, fault.message);
        }
        if (seat == NONE && format <= LAST_FORMAT_OF_POSTS) {
            add_letter(&all,
                       letter_forum_post(&game->wording, view, &game->facts, format));
        }
    }
    if (seat != NONE) {
        add_letter(&all, letter_report(&game->wording, view, &game->facts));
        add_letter(&all, dispatch_receipt(
                             game, seat,
                             "Vanguard move 44,24\nVanguard fire at M1 else M2\n"
                             "Escort force march 60,24\nEscort assault M3\n"
                             "Escort fire at Wolves\nEscort fire at Foxs\n"
                             "odds Vanguard fire at M1\nodds Vanguard assault M2"));
    }
    return text_bytes(&all);
}

static bool are_sent_alike(const struct dispatch *a, const struct dispatch *b,
                           int32_t seat)
{
    const struct bytes first = all_sent_to(a, seat);
    const struct bytes second = all_sent_to(b, seat);
    return first.length == second.length &&
           memcmp(first.data, second.data, first.length) == 0;
}

/* Gives the first real marker's unit to the first dummy. */
static void swap_dummy(struct game *game)
{
    struct marker_secrets *real = game->secrets.markers;
    struct marker_secrets *dummy = game->secrets.markers;
    while (real->unit.kind == REF_NOTHING) {
        real++;
    }
    while (dummy->unit.kind != REF_NOTHING) {
        dummy++;
    }
    dummy->unit = real->unit;
    real->unit = (struct ref){0};
}

static void swapping_a_dummy_changes_no_byte_for_the_enemy_or_the_public(void **state)
{
    static const char *const turns[] = {
        "M1 deploy 44,30\nM2 deploy 46,18\nM3 deploy 52,34",
        "M1 move 41,29\nM2 move 42,16\nM3 move 60,40\nM4 hold",
        "Vanguard move 26,24\nEscort force march 16,24",
        "M2 move 44,12",
    };
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct dispatch *dealt =
            dispatch_begin(*state, "tests/scenarios/lane.ini", seed);
        struct dispatch *swapped =
            dispatch_begin(*state, "tests/scenarios/lane.ini", seed);
        dealt->facts.maps = swapped->facts.maps = seed == 1; /* they are slow */
        swap_dummy(&swapped->latest.game);
        for (size_t turn = 0; turn <= COUNT_OF(turns); turn++) {
            assert_true(are_sent_alike(dealt, swapped, CONVOY));
            assert_true(are_sent_alike(dealt, swapped, NONE));
            if (turn < COUNT_OF(turns)) {
                dispatch_play(dealt, turns[turn]);
                dispatch_play(swapped, turns[turn]);
            }
        }
        assert_false(are_sent_alike(dealt, swapped, PARTISANS));
    }
}

/* So the comparison above would notice a leak in either. */
static void the_owners_map_and_pad_do_show_the_swap(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/lane.ini", 1);
    game->facts.maps = true;
    dispatch_play(game, "");
    const struct bytes map = dispatch_report(game, PARTISANS, FORMAT_PNG);
    const struct bytes pad = dispatch_report(game, PARTISANS, FORMAT_PAD);
    swap_dummy(&game->latest.game);
    const struct bytes other = dispatch_report(game, PARTISANS, FORMAT_PNG);
    assert_true(map.length != other.length ||
                memcmp(map.data, other.data, map.length) != 0);
    assert_string_not_equal(pad.data,
                            dispatch_report(game, PARTISANS, FORMAT_PAD).data);
    dispatch_play(game, "");
    assert_int_equal(dispatch_receipt(game, CONVOY, "Vanguard move 44,24").file_count,
                     1);
}

static void only_its_owner_is_told_a_hidden_units_name(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/lane.ini", 1);
    for (int turn = 0; turn < 2; turn++) {
        for (enum format format = 0; format <= FORMAT_JSON; format++) {
            assert_contains(dispatch_report(game, PARTISANS, format).data, "Wolves");
            assert_lacks(dispatch_report(game, CONVOY, format).data, "Wolves");
            assert_lacks(dispatch_report(game, NONE, format).data, "Wolves");
        }
        dispatch_play(game, "");
    }
}

static void the_public_is_given_nothing_private_whatever_the_facts_hold(void **state)
{
    static const struct chat_line chat[] = {{CONVOY, "Open words", false},
                                            {CONVOY, "Go left", true}};
    static const char *const players[] = {"ann@club.example", "bob@club.example"};
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/lane.ini", 1);
    const struct digest seed = digest_of(string_bytes("seed"));
    game->facts.chat = chat;
    game->facts.chat_count = 2;
    game->facts.players = players;
    game->facts.seed = &seed;
    const char *sent = all_sent_to(game, NONE).data;
    assert_contains(sent, "Open words");
    assert_lacks(sent, "Go left");
    assert_lacks(sent, "club.example");
    assert_lacks(sent, DISPATCH_TOKEN);
    assert_lacks(sent, seed.hex);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(swapping_a_dummy_changes_no_byte_for_the_enemy_or_the_public),
        ARENA_TEST(the_owners_map_and_pad_do_show_the_swap),
        ARENA_TEST(only_its_owner_is_told_a_hidden_units_name),
        ARENA_TEST(the_public_is_given_nothing_private_whatever_the_facts_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
