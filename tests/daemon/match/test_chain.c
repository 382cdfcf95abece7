#include "tests/support/testing.h"

#include <jansson.h>

#include "daemon/match/chain.h"

static const char *member(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static const char *twenty_rolls(struct arena *arena, const struct roller *roller,
                                enum stream stream, int sides)
{
    struct text text = text_new(arena);
    for (int number = 1; number <= 20; number++) {
        text_addf(&text, number == 1 ? "%d" : " %d",
                  roller_roll(roller, stream, number, sides));
    }
    return text.data;
}

static void every_value_matches_the_vectors(void **state)
{
    json_t *vectors =
        json_loads(test_file(*state, "tests/daemon/match/dice-vectors.json"), 0, NULL);
    struct digest seed;
    assert_true(digest_read(member(vectors, "seed"), &seed));
    const struct key_chain *chain = chain_new(*state, &seed);
    assert_string_equal(chain->keys[0].hex, member(vectors, "commitment"));
    assert_string_equal(chain->keys[1000].hex, member(vectors, "key_1000"));

    const json_t *turns = json_object_get(vectors, "turns");
    assert_int_equal(json_array_size(turns), 5);
    struct digest stamp = chain->keys[0];
    for (int number = 0; number < 5; number++) {
        const json_t *turn = json_array_get(turns, number);
        const struct digest secret = chain_secret(chain, number);
        const struct turn_hashes hashes =
            chain_hashes(*state, &chain->keys[number], &secret, &stamp,
                         member(turn, "orders"), member(turn, "salt"));
        assert_string_equal(hashes.key.hex, member(turn, "key"));
        assert_string_equal(secret.hex, member(turn, "secret"));
        assert_string_equal(hashes.seal.hex, member(turn, "seal"));
        assert_string_equal(hashes.stamp.hex, member(turn, "stamp"));
        struct roller roller = roller_open(&hashes, &secret);
        if (number > 0) {
            assert_string_equal(twenty_rolls(*state, &roller, STREAM_OPEN, 6),
                                member(turn, "open_d6"));
        }
        assert_string_equal(twenty_rolls(*state, &roller, STREAM_SECRET, 6),
                            member(turn, "secret_d6"));
        assert_string_equal(twenty_rolls(*state, &roller, STREAM_SECRET, 3),
                            member(turn, "secret_d3"));
        roller_close(&roller);
        stamp = hashes.stamp;
    }
    json_decref(vectors);
}

static void a_seed_is_exactly_64_hex_digits(void **state)
{
    const char *digits =
        "E3B0C44298FC1C149AFBF4C8996FB92427AE41E4649B934CA495991B7852B85";
    struct digest seed;
    assert_false(digest_read(digits, &seed));
    assert_false(digest_read(string_format(*state, "%sg", digits), &seed));
    assert_false(digest_read(string_format(*state, "%s55", digits), &seed));
    assert_true(digest_read(string_format(*state, "%s5", digits), &seed));
    const struct digest of_nothing = digest_of(string_bytes(""));
    assert_string_equal(seed.hex, of_nothing.hex);
}

static double chi_square(const int *counts, int cells, int total)
{
    const double expected = (double)total / cells;
    double sum = 0;
    for (int i = 0; i < cells; i++) {
        sum += (counts[i] - expected) * (counts[i] - expected) / expected;
    }
    return sum;
}

/* The bounds are the 0.1% and 99.9% points, for 5 and for 35 degrees of freedom. */
static void faces_and_pairs_of_faces_are_even(void **state)
{
    enum { TURNS = 200, PAIRS_A_TURN = 180, PAIRS = TURNS * PAIRS_A_TURN };
    const struct digest seed = digest_of(string_bytes("chi-square"));
    const struct key_chain *chain = chain_new(*state, &seed);
    int faces[6] = {0};
    int following[36] = {0};
    int across_streams[36] = {0};
    struct digest stamp = chain->keys[0];
    for (int turn = 0; turn < TURNS; turn++) {
        const struct digest secret = chain_secret(chain, turn);
        const struct turn_hashes hashes =
            chain_hashes(*state, &chain->keys[turn], &secret, &stamp, "", "");
        struct roller roller = roller_open(&hashes, &secret);
        for (int number = 1; number < 2 * PAIRS_A_TURN; number += 2) {
            const int first = roller_roll(&roller, STREAM_OPEN, number, 6) - 1;
            faces[first]++;
            following[first * 6 + roller_roll(&roller, STREAM_OPEN, number + 1, 6) -
                      1]++;
            across_streams[first * 6 + roller_roll(&roller, STREAM_SECRET, number, 6) -
                           1]++;
        }
        roller_close(&roller);
        stamp = hashes.stamp;
    }
    assert_in_range((int)(100 * chi_square(faces, 6, PAIRS)), 21, 2052);
    assert_in_range((int)(100 * chi_square(following, 36, PAIRS)), 1469, 6662);
    assert_in_range((int)(100 * chi_square(across_streams, 36, PAIRS)), 1469, 6662);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_value_matches_the_vectors),
        ARENA_TEST(a_seed_is_exactly_64_hex_digits),
        ARENA_TEST(faces_and_pairs_of_faces_are_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
