#include "tests/support/testing.h"

#include "parser/reply/forum_post.h"

static void a_post_gives_its_authors_own_words(void **state)
{
    static const struct {
        const char *typed;
        const char *text;
        bool has_mention;
    } cases[] = {
        {"@Ref 1st move 2,3\r\nready", "1st move 2,3\nready", true},
        {"Hello @ref, 1st move 2,3", "Hello\n1st move 2,3", true},
        {"Over to you, @ref.", "Over to you,", true},
        {"@referee @ref-2 @ref.b @ref@far.test me@ref", NULL, false},
        {"write `@ref ready`", "write @ref ready", false},
        {"```\n@ref ready\n```", "ready", false},
        {"@ref\n```text\n1st move 2,3\n```", "1st move 2,3", true},
        {"[quote=\"a, post:1\"]\n[QUOTE]x[/QUOTE]\n@ref ready\n[/quote]\nhold", "hold",
         false},
        {"hold\n[quote]\n@ref ready", "hold", false},
        {"<blockquote>@ref ready</blockquote>hold", "hold", false},
        {"@ref a dit dans [x](/post/1):\n\n> ready\n\nhold", "hold", false},
        {"  > @ref ready\nhold", "hold", false},
        {"hold\n[fieldpost] demo invitation\n1st move 2,3\nready", "hold", false},
        {"![plan|690x388](upload://a.png)\nhold <!-- @ref\nready -->", "hold", false},
        {"1st\\_A move 2,3\\\nsay you &amp; me", "1st_A move 2,3\nsay you & me", false},
        {"Ready, thank you referee!", "Ready", false},
        {"games please\nno thanks\nyes.......", "games\nno\nyes", false},
        {"say thanks\nready please wait", NULL, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct forum_words words = forum_post_read(*state, cases[i].typed, "ref");
        assert_string_equal(words.text,
                            cases[i].text != NULL ? cases[i].text : cases[i].typed);
        assert_int_equal(words.has_mention, cases[i].has_mention);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(a_post_gives_its_authors_own_words)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
