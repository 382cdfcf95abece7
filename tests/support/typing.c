#include "tests/support/typing.h"

#include <stdlib.h>

#include "parser/stored/canonical.h"
#include "parser/text/text.h"

/* clang-format off */
static const char scenario[] =
    "[scenario]\nrulebook = rounds\ntable = 48 x 60\nturns-each = 6\nfirst = red\n"
    "[side red]\nedge = south\nseats = red, red2\n"
    "[side blue]\nedge = north\nseats = blue\ndummies = 3\n"
    LINE("High Road", "road", "24,0 24,60")
    SHAPE("Long Wood", "woods", "4,20 14,20 14,32 4,32")
    SHAPE("Farm", "building", "30,40 34,40 34,44 30,44")
    SHAPE("The Old Mill", "building", "40,20 44,20 44,24 40,24")
    SHAPE("St. Mary's", "building", "2,40 6,40 6,44 2,44")
    "[objective Bridge]\nat = 24,30\n"
    "[objective 2]\nat = 10,34\n"
    UNIT("1st", "red", "3 rifles", "24,5")
    UNIT("2nd", "red", "3 rifles", "10,5")
    UNIT("Shermans", "red", "3 tank", "38,5")
    UNIT("Trucks", "red", "1 truck", "30,5")
    UNIT("Légion Étrangère", "red", "1 rifles", "4,10")
    UNIT("Squad #1", "red", "1 rifles", "8,10")
    UNIT("2 Para", "red", "1 rifles", "12,10")
    UNIT("Fire Team", "red", "1 rifles", "16,10")
    UNIT("Second", "red", "1 rifles", "20,10")
    UNIT("Первый", "red2", "1 rifles", "28,10")
    UNIT("Grenadiers", "blue", "3 rifles", "24,55")
    UNIT("Paks", "blue", "2 at-gun", "10,55")
    "[unit Wolves]\nseat = blue\nstands = 3 rifles\nhidden = yes\n";
/* clang-format on */

const struct view *typing_view(struct arena *arena)
{
    struct view *view = ARENA_NEW(arena, struct view);
    *view = view_for(arena, &table_new(arena, scenario)->last, 0);
    return view;
}

const struct view *typing_view_of(struct arena *arena, const char *row)
{
    char *rest = arena_string(arena, row);
    strsep(&rest, " ");
    struct table *table = table_load(arena, strsep(&rest, " "));
    const char *name = rest ? strsep(&rest, " ") : "";
    for (long turns = rest ? strtol(rest, NULL, 10) : 0; turns > 0; turns--) {
        table_play(table, "", "* | *");
    }
    for (int32_t seat = 0; seat < table->scenario->seat_count; seat++) {
        if (string_equals(table->scenario->seats[seat].name, name)) {
            struct view *view = ARENA_NEW(arena, struct view);
            *view = view_for(arena, &table->last, seat);
            return view;
        }
    }
    fail_msg("%s: there is no such seat", row);
    return NULL;
}

const char *typing_lines(struct arena *arena, const char *typed)
{
    char *lines = arena_string(arena, typed);
    for (char *at = strstr(lines, "\\n"); at; at = strstr(at, "\\n")) {
        at[0] = ' ';
        at[1] = '\n';
    }
    return lines;
}

static void add_summary(struct text *text, const struct scenario *game,
                        const struct order_line *line)
{
    static const char *const kinds[] = {
        [LINE_CHAT] = "chat",     [LINE_ORDER] = "",
        [LINE_MISTAKE] = "!",     [LINE_UNIT_CANCEL] = "cancel: ",
        [LINE_ODDS] = "odds ",    [LINE_SAY] = "say ",
        [LINE_TELL] = "tell ",    [LINE_DELEGATE] = "delegate ",
        [LINE_AWAY] = "away ",    [LINE_TIME_ZONE] = "zone ",
        [LINE_ALIAS] = "alias ",  [LINE_YES] = "yes",
        [LINE_CUT] = "cut ",      [LINE_NO] = "no",
        [LINE_STATUS] = "status", [LINE_TAKE_BACK] = "take back",
        [LINE_ALLOW] = "allow",   [LINE_REFUSE] = "refuse",
        [LINE_RESEND] = "resend", [LINE_NEW_LINK] = "new link",
        [LINE_HELP] = "help",     [LINE_SEE] = "see",
        [LINE_CANCEL] = "cancel", [LINE_READY] = "ready",
        [LINE_RESIGN] = "resign", [LINE_RESIGN_CONFIRMED] = "resign for good"};
    text_add(text, kinds[line->kind]);
    if (line->kind == LINE_ORDER || line->kind == LINE_ODDS ||
        line->kind == LINE_UNIT_CANCEL) {
        text_add(text, canonical_order(text->arena, game, &line->order));
    }
    if ((line->kind == LINE_YES || line->kind == LINE_NO) && line->question != NONE) {
        text_addf(text, " %d", line->question);
    }
    if (line->kind == LINE_TELL || line->kind == LINE_DELEGATE) {
        text_addf(text, "<%s>", line->seat == NONE ? "" : game->seats[line->seat].name);
    }
    text_add(text, line->words ? line->words : "");
    if (line->kind == LINE_MISTAKE) {
        text_add(text, mistake_name(line->mistake.cause));
        if (line->mistake.suggestion) {
            text_addf(text, " => %s", line->mistake.suggestion);
        }
    }
}

const char *typing_summary(struct arena *arena, const struct view *view,
                           const char *text)
{
    return typing_summary_of(arena, view, orders_read(arena, view, text));
}

const char *typing_summary_of(struct arena *arena, const struct view *view,
                              struct order_lines lines)
{
    struct text summary = text_new(arena);
    for (int32_t i = 0; i < lines.count; i++) {
        text_add(&summary, i > 0 ? " | " : "");
        add_summary(&summary, view->game.board.scenario, &lines.items[i]);
    }
    return summary.data;
}

void typing_check(struct arena *arena, const struct view *view,
                  const struct typing *cases, size_t count)
{
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const char *read = typing_summary(arena, view, cases[i].typed);
        if (!string_equals(read, cases[i].read)) {
            print_error("typed: %s\n  got: %s\n  not: %s\n", cases[i].typed, read,
                        cases[i].read);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
