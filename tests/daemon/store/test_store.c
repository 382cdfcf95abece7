#include "tests/support/testing.h"

#include <stdlib.h>
#include <unistd.h>

#include "daemon/store/inbox.h"
#include "daemon/store/database/saved_numbers.h"

struct fixture {
    char path[32];
    struct store *store;
};

static int set_up(void **state)
{
    struct fixture *const fixture = test_malloc(sizeof *fixture);
    struct fault fault;
    *fixture = (struct fixture){.path = "/tmp/fieldpost-store-XXXXXX"};
    close(mkstemp(fixture->path));
    fixture->store = store_open(fixture->path, STORE_TO_CREATE, &fault);
    *state = fixture;
    return fixture->store == NULL;
}

static int tear_down(void **state)
{
    struct fixture *const fixture = *state;
    store_close(fixture->store);
    unlink(fixture->path);
    test_free(fixture);
    return 0;
}

static void commits_are_durable(void **state)
{
    struct store *const store = ((struct fixture *)*state)->store;
    assert_int_equal(store_number(store, "PRAGMA synchronous", NULL, 0), 2);
    assert_int_equal(
        store_number(store, "SELECT journal_mode = 'wal' FROM pragma_journal_mode",
                     NULL, 0),
        1);
}

static void one_failure_abandons_the_whole_transaction(void **state)
{
    struct store *const store = ((struct fixture *)*state)->store;
    struct fault fault;
    store_begin(store, ACCESS_WRITE);
    saved_number_set(store, "before", 1);
    store_run(store, "INSERT INTO marks VALUES ('before', 2)", NULL);
    saved_number_set(store, "after", 3);
    assert_false(store_commit(store, &fault));
    assert_contains(fault.message, "UNIQUE");
    assert_int_equal(
        saved_number_get(store, "before") + saved_number_get(store, "after"), 0);

    store_begin(store, ACCESS_WRITE);
    saved_number_set(store, "after", 3);
    assert_true(store_commit(store, &fault));
    assert_int_equal(saved_number_get(store, "after"), 3);
}

static void the_inbox_gives_whole_mails_by_date(void **state)
{
    struct store *const store = ((struct fixture *)*state)->store;
    struct arena *const arena = arena_new();
    inbox_add(store,
              &(struct inbox_row){.channel = "mail", .dated = 30, .raw = {"", 0}});
    inbox_add(store,
              &(struct inbox_row){.channel = "mail", .dated = 20, .raw = {"a\0b", 3}});
    inbox_add(store,
              &(struct inbox_row){.channel = "mail", .dated = 20, .raw = {"cd", 2}});
    int32_t count = 0;
    const int64_t *ids = inbox_waiting(store, arena, 100, 0, 1, &count);
    struct inbox_row mail;
    assert_int_equal(count, 1);
    assert_true(inbox_load(store, arena, ids[0], &mail));
    assert_memory_equal(mail.raw.data, "a\0b", 3);

    inbox_defer(store, mail.id, 101, 0);
    ids = inbox_waiting(store, arena, 100, 0, 9, &count);
    assert_int_equal(count, 2);
    assert_memory_equal(ids, ((int64_t[]){3, 1}), 2 * sizeof *ids);
    arena_free(arena);
}

static void games_take_turns_in_the_inbox(void **state)
{
    struct store *const store = ((struct fixture *)*state)->store;
    struct arena *const arena = arena_new();
    static const int64_t games[] = {1, 1, 1, 2, 3, 3};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        inbox_add(store, &(struct inbox_row){
                             .channel = "mail", .game = games[i], .raw = {"", 0}});
    }
    int32_t count = 0;
    const int64_t *const ids = inbox_waiting(store, arena, 100, 1, 9, &count);
    assert_int_equal(count, 6);
    assert_memory_equal(ids, ((int64_t[]){4, 5, 1, 6, 2, 3}), 6 * sizeof *ids);
    arena_free(arena);
}

#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(commits_are_durable),
        STORE_TEST(one_failure_abandons_the_whole_transaction),
        STORE_TEST(the_inbox_gives_whole_mails_by_date),
        STORE_TEST(games_take_turns_in_the_inbox),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
