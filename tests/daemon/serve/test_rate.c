#include "tests/support/testing.h"

#include <stdlib.h>
#include <unistd.h>

#include "daemon/serve/rate.h"

enum { START = 1800000000 };

static struct rate_cap open_cap(struct arena *arena, const char *path, int32_t mails)
{
    struct rate_cap cap;
    struct fault fault;
    assert_true(
        rate_cap_open(arena, path, (struct send_rate){mails, 60}, &cap, &fault));
    return cap;
}

static void the_window_slides_and_survives_a_restart_and_a_new_cap(void **state)
{
    char path[] = "/tmp/rate-XXXXXX";
    close(mkstemp(path));
    struct rate_cap cap = open_cap(*state, path, 3);
    for (int64_t now = START; now < START + 30; now += 10) {
        assert_true(rate_cap_next(&cap, now) <= now);
        rate_cap_spend(&cap, now);
    }
    assert_int_equal(rate_cap_next(&cap, START + 30), START + 61);
    rate_cap_spend(&cap, START + 61);
    rate_cap_close(&cap);

    cap = open_cap(*state, path, 3);
    assert_int_equal(rate_cap_next(&cap, START + 62), START + 71);
    rate_cap_close(&cap);

    cap = open_cap(*state, path, 2);
    assert_int_equal(rate_cap_next(&cap, START + 62), START + 81);
    assert_int_equal(rate_cap_next(&cap, START - 9000), START - 9000 + 61);
    rate_cap_close(&cap);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_window_slides_and_survives_a_restart_and_a_new_cap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
