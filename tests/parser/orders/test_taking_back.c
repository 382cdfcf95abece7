/* Asking for a take-back, and answering. The lines are model-written. */
#include "parser/orders/taking_back.h"
#include "tests/support/typing.h"

static void expect_each(struct arena *arena, const char *const *lines, const char *read,
                        bool is_so)
{
    const struct view *view = typing_view(arena);
    for (; *lines != NULL; lines++) {
        const char *found = typing_summary(arena, view, *lines);
        if (string_starts_with(found, read) != is_so) {
            fail_msg("\"%s\" is read as: %s", *lines, found);
        }
    }
}

#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void a_request_is_heard_in_many_forms(void **state)
{
    expect_each(
        *state,
        LINES("take back", "Take back please", "TAKEBACK!", "take-back?",
              "can I take that back?", "Oops, sorry! Could I take it back, please?",
              "Can I have a takeback?", "I\u2019d like to take back my last turn",
              "Please undo my turn", "take my move back", "**take back**",
              "Take back please, I meant 24,8", "take that back please",
              "Oh no, I meant 38,16! Can I take that back please?",
              "That was a typo - take back please",
              "Wrong unit, sorry. Could I undo my turn? Thanks"),
        "take back", true);
    expect_each(*state,
                LINES("Take back the bridge!", "I take that back", "Take that back!",
                      "We will take it back next turn", "Can I take Bridge back?",
                      "don't take back", "no take back", "undo", "undo that",
                      "They hold Mill. Can we take it back?",
                      "say Oops. Can I take that back?",
                      "Sorry, Bob. Take back the bridge!"),
                "take back", false);
}

static void an_answer_must_be_plain(void **state)
{
    expect_each(*state,
                LINES("allow", "Allowed.", "Sure, allow it", "OK, I'll allow it!",
                      "allow the take-back, no problem", "Take back allowed"),
                "allow", true);
    expect_each(*state,
                LINES("refuse", "Sorry, refused", "No, I refuse.", "refuse, sorry"),
                "refuse", true);
    expect_each(*state,
                LINES("allow?", "I won't allow it", "allow, but only if I get one too",
                      "Allow me to introduce my tanks", "not allowed", "No, allow"),
                "allow", false);
    expect_each(*state,
                LINES("I refuse to give up", "refuse?", "Refuse the left flank"),
                "refuse", false);
}

static void one_who_is_asked_may_say_a_plain_yes_or_no(void **state)
{
    static const struct {
        const char *text;
        enum line_kind kind;
    } cases[] = {
        {"Sure, no problem\n\nCheers, Bob", LINE_ALLOW},
        {"Hi Ann\nYes of course!", LINE_ALLOW},
        {"That\u2019s fine mate", LINE_ALLOW},
        {"No, sorry mate", LINE_REFUSE},
        {"I'm afraid not.", LINE_REFUSE},
        {"Yes, but only if I get one", LINE_CHAT},
        {"Yes\nbut only if I get one", LINE_CHAT},
        {"OK. Let me think about it", LINE_CHAT},
        {"ok?", LINE_CHAT},
        {"Yeah, no", LINE_CHAT},
        {"Sure. I won't allow it", LINE_CHAT},
        {"Thanks", LINE_CHAT},
        {"Fine weather today", LINE_CHAT},
        {"No problem\nready", LINE_CHAT},
    };
    const struct view *view = typing_view(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct order_lines lines = orders_read(*state, view, cases[i].text);
        /* As the referee does when no question is open. */
        for (struct order_line *line = lines.items; line < lines.items + lines.count;
             line++) {
            line->kind = line->kind == LINE_YES || line->kind == LINE_NO ? LINE_CHAT
                                                                         : line->kind;
        }
        taking_back_hear_answer(*state, lines);
        enum line_kind heard = LINE_CHAT;
        for (int32_t n = 0; n < lines.count; n++) {
            const enum line_kind kind = lines.items[n].kind;
            heard = kind == LINE_ALLOW || kind == LINE_REFUSE ? kind : heard;
        }
        if (heard != cases[i].kind) {
            fail_msg("\"%s\" is misheard", cases[i].text);
        }
    }
}

static void units_of_those_names_and_undoing_an_order_read_as_before(void **state)
{
    const struct table *table =
        table_new(*state, RED_AND_BLUE("rounds") UNIT("Allow", "red", "1 rifles", "5,5")
                              UNIT("Refuse", "red", "1 rifles", "9,5")
                                  UNIT("Take Back", "red", "1 rifles", "15,5")
                                      UNIT("Foe", "blue", "1 rifles", "5,40"));
    const struct view view = view_for(*state, &table->last, 0);
    static const struct typing cases[] = {
        {"Allow move 5,9", "Allow move 5,9"},
        {"Take Back: dig in", "\"Take Back\" dig in"},
        {"Refuse:\nhold", "Refuse hold"},
        {"undo Allow orders", "cancel: Allow hold"},
        {"allow it", "allow"},
        {"That's right", "yes"},
        {"can I take that back?", "take back"},
    };
    typing_check(*state, &view, cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_request_is_heard_in_many_forms),
        ARENA_TEST(an_answer_must_be_plain),
        ARENA_TEST(one_who_is_asked_may_say_a_plain_yes_or_no),
        ARENA_TEST(units_of_those_names_and_undoing_an_order_read_as_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
