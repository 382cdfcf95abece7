#include "tests/support/testing.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/mail/packed_mail.h"
#include "daemon/mail/sandbox.h"
#include "daemon/mail/standby.h"
#include "tests/support/mail_shapes.h"

enum { MIB = 1024 * 1024 };

static const char reply[] =
    "From: ann@example.test\nSubject: heron\nReferences: <a@x> <b@x>\n"
    "Date: 10 Mar 2026 18:05 +0000\n\nready\n> 2nd hold\n";

static void a_mail_comes_back_whole(void **state)
{
    struct mail mail;
    struct fault fault;
    assert_int_equal(sandbox_read_mail(*state, string_bytes(reply), &mail, &fault),
                     SANDBOX_READ);
    assert_string_equal(mail.from, "ann@example.test");
    assert_int_equal(mail.date, 1773165900);
    assert_int_equal(mail.reference_count, 2);
    assert_string_equal(mail.references[1], "b@x");
    assert_string_equal(mail.own_text, "ready\n");
    assert_string_equal(mail.quoted_text, "2nd hold\n");

    const struct bytes large = mail_with_quotes(*state, MIB);
    assert_int_equal(sandbox_read_mail(*state, large, &mail, &fault), SANDBOX_READ);
    assert_string_equal(mail.own_text, mail_read(*state, large).own_text);

    sandbox_reap();
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void a_mail_past_a_limit_is_refused_by_name(void **state)
{
    struct mail mail;
    struct fault fault;
    assert_int_equal(
        sandbox_read_mail(*state, mail_with_depth(*state, 20000), &mail, &fault),
        SANDBOX_REFUSED);
    assert_int_equal(mail.limit, MAIL_TOO_DEEP);
    assert_string_equal(mail.from, "ann@example.test");
    assert_contains(fault.message, "depth limit of 32");
}

static void a_waiting_reader_gives_what_any_other_would(void **state)
{
    const struct bytes mails[] = {string_bytes(reply), string_bytes(""),
                                  mail_with_quotes(*state, MIB / 10),
                                  mail_with_depth(*state, 40)};
    struct mail mail;
    struct fault fault;
    sandbox_reap();
    assert_false(standby_read(*state, mails[0], &mail));
    for (size_t i = 0; i < COUNT_OF(mails); i++) {
        const struct mail expected = mail_read(*state, mails[i]);
        standby_start();
        /* On a busy machine the daemon's patience may run out. */
        for (int tries = 0; !standby_read(*state, mails[i], &mail); tries++) {
            assert_true(tries < 10);
            standby_start();
        }
        assert_int_equal(mail.limit, expected.limit);
        assert_string_equal(mail.from, expected.from);
        assert_string_equal(mail.own_text, expected.own_text);
        assert_string_equal(mail.quoted_text, expected.quoted_text);
    }
    assert_int_equal(sandbox_read_mail(*state, mails[3], &mail, &fault),
                     SANDBOX_REFUSED);
    standby_stop();
    sandbox_reap();
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static struct mail crash(struct arena *arena, struct bytes raw)
{
    raise(SIGSEGV);
    return mail_read(arena, raw);
}

static struct mail spin(struct arena *arena, struct bytes raw)
{
    while (getpid() > 0) {
    }
    return mail_read(arena, raw);
}

static struct mail hang(struct arena *arena, struct bytes raw)
{
    pause();
    return mail_read(arena, raw);
}

static struct mail hoard(struct arena *arena, struct bytes raw)
{
    if (mmap(NULL, (size_t)128 * MIB, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
        MAP_FAILED) {
        abort();
    }
    return mail_read(arena, raw);
}

static struct mail be_killed(struct arena *arena, struct bytes raw)
{
    raise(SIGKILL);
    return mail_read(arena, raw);
}

static struct mail be_terminated(struct arena *arena, struct bytes raw)
{
    raise(SIGTERM);
    return mail_read(arena, raw);
}

static void a_childs_death_is_blamed_on_its_cause(void **state)
{
    static const struct {
        struct mail (*read)(struct arena *arena, struct bytes raw);
        int32_t milliseconds;
        enum sandbox_outcome outcome;
        const char *cause;
    } cases[] = {
        {crash, 600000, SANDBOX_BROKE, "crashed"},
        {spin, 600000, SANDBOX_BROKE, "time limit"},
        {hang, 50, SANDBOX_BROKE, "time limit"},
        {hoard, 600000, SANDBOX_BROKE, "memory limit"},
        {be_killed, 600000, SANDBOX_RETRY, "from outside"},
        {be_terminated, 600000, SANDBOX_RETRY, "from outside"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct sandbox sandbox = {cases[i].read, 1, cases[i].milliseconds,
                                        (size_t)64 * MIB};
        struct mail mail;
        struct fault fault;
        assert_int_equal(
            sandbox_run(&sandbox, *state, string_bytes(reply), &mail, &fault),
            cases[i].outcome);
        assert_contains(fault.message, cases[i].cause);
        assert_string_equal(mail.subject, "heron");
        assert_string_equal(mail.own_text, "");
    }
}

static void a_want_of_descriptors_is_not_the_mails_fault(void **state)
{
    struct rlimit usual;
    struct mail mail;
    struct fault fault;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}), 0);
    const enum sandbox_outcome outcome =
        sandbox_read_mail(*state, string_bytes(reply), &mail, &fault);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(outcome, SANDBOX_RETRY);
}

static void a_packed_mail_cut_short_is_refused(void **state)
{
    struct mail mail = mail_read(*state, string_bytes(reply));
    const struct bytes packed = mail_pack(*state, &mail);
    for (size_t length = 0; length <= packed.length; length++) {
        assert_int_equal(
            mail_unpack(*state, (struct bytes){packed.data, length}, &mail),
            length == packed.length);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_mail_comes_back_whole),
        ARENA_TEST(a_mail_past_a_limit_is_refused_by_name),
        ARENA_TEST(a_waiting_reader_gives_what_any_other_would),
        ARENA_TEST(a_childs_death_is_blamed_on_its_cause),
        ARENA_TEST(a_want_of_descriptors_is_not_the_mails_fault),
        ARENA_TEST(a_packed_mail_cut_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
