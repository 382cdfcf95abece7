#include "parser/orders/taking_back.h"

#include <string.h>

#include "parser/orders/line.h"
#include "parser/text/remarks.h"

#define APOLOGY                                                                        \
    "sorry|so sorry|im sorry|oops|whoops|oh|oh no|argh|damn|wait|my mistake|typo"
#define ASKING                                                                         \
    "please|can i|could i|may i|can we|could we|may we|can you|could you|"             \
    "can i have a|could i have a|may i have a|can i get a|any chance of a|mind if i|"  \
    "do you mind if i|would you mind if i|let me|i want to|i need to|i need a|"        \
    "id like to|i would like to|wed like to|id like a|request|request a|requesting"
#define THE_TURN                                                                       \
    "my turn|my last turn|my move|my last move|my go|our turn|our last turn|"          \
    "that turn|that move|the turn|the last turn|last turn|last move"
#define THE_REQUEST                                                                    \
    "it|that|take back|the take back|your take back|the request|your request"
#define COURTESY "please|thanks|thank you|sorry|of course|no problem|no worries|mate"
#define REGRET "sorry|oops|whoops|oh no|argh|meant|mistake|typo|mistyped|wrong"
#define PLAIN_YES                                                                      \
    "yes|yep|yeah|ok|okay|sure|fine|that's fine|fine by me|of course|no problem|"      \
    "no worries|go ahead|go on then|go for it"
#define PLAIN_NO "no|nope|no way|afraid not|i'm afraid not|not this time"
#define HEDGE                                                                          \
    "but|if|unless|though|however|maybe|think|wait|later|no|not|don't|won't|can't|"    \
    "refuse|allow"

static void skip_all(struct reading *reading, const char *phrases)
{
    while (reading_take(reading, phrases)) {
        while (reading_take_punctuation(reading, ",.!:-")) {
        }
    }
}

/* "Take that back!" is a retort, unless it is put as a request. */
static bool take_request(struct reading *reading)
{
    skip_all(reading, APOLOGY);
    const int32_t start = reading->at;
    skip_all(reading, ASKING);
    const bool asks = reading->at > start;
    if (reading_take(reading, "take back")) {
        reading_take(reading, THE_TURN "|that");
        return true;
    }
    const bool undoes = reading_take(reading, "undo|redo");
    if (!undoes && !reading_take(reading, "take")) {
        return false;
    }
    const bool names_turn = reading_take(reading, THE_TURN);
    return (names_turn || (!undoes && reading_take(reading, "that|it"))) &&
           (undoes || reading_take(reading, "back")) &&
           (names_turn || asks || reading_sees(reading, "please"));
}

static bool take_answer(struct reading *reading, const char *openings,
                        const char *verbs)
{
    skip_all(reading, openings);
    reading_take(reading, "i|we|ill|well|i will|take back");
    if (!reading_take(reading, verbs)) {
        return false;
    }
    reading_take(reading, THE_REQUEST);
    return true;
}

static bool take_allowing(struct reading *reading)
{
    return take_answer(reading, "yes|ok|okay|sure|fine|of course|no problem",
                       "allow|allowed");
}

static bool take_refusing(struct reading *reading)
{
    return take_answer(reading, "no|nope|sorry|im afraid",
                       "refuse|refused|deny|denied");
}

enum finding taking_back_read(struct reading *reading)
{
    static const struct {
        bool (*take)(struct reading *);
        enum line_kind kind;
        const char *endings; /* "allow?" allows nothing */
    } forms[] = {{take_allowing, LINE_ALLOW, ".!:;-)"},
                 {take_refusing, LINE_REFUSE, ".!:;-)"},
                 {take_request, LINE_TAKE_BACK, ",.!?:;-()"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct reading trial = *reading;
        if (!forms[i].take(&trial) || line_heading(reading).count > 0) {
            continue;
        }
        bool has_ended = false;
        for (bool goes_on = true; goes_on;) {
            struct reading ahead = trial;
            reading_take_punctuation(&ahead, ",");
            if (reading_take(&ahead, COURTESY)) {
                trial = ahead;
            } else {
                goes_on = reading_take_punctuation(&trial, forms[i].endings);
                has_ended |= goes_on;
            }
        }
        /* A request may go on to say what went wrong, but an answer has no "but". */
        const bool has_more = !reading_at_end(&trial);
        if (has_more && (!has_ended || forms[i].kind != LINE_TAKE_BACK)) {
            continue;
        }
        const struct order_line line = {
            .kind = forms[i].kind,
            .words = has_more ? reading->text + here(&trial)->start : ""};
        const int32_t start = reading->at;
        while (here(reading)->kind != TOKEN_END) {
            reading->at++;
        }
        reading_add(reading, line, since(reading, start));
        return FOUND_SOUND;
    }
    return FOUND_NOTHING;
}

/* Without the regret, "They hold Mill. Can we take it back?" would ask. */
enum finding taking_back_read_later(struct reading *reading)
{
    bool regrets = false;
    for (struct reading ahead = *reading; !reading_at_end(&ahead);) {
        regrets |= reading_sees(&ahead, REGRET);
        if (!reading_take_punctuation(&ahead, ",.!?;-")) {
            ahead.at++;
            continue;
        }
        struct reading trial = ahead;
        if (!regrets || !take_request(&trial)) {
            continue;
        }
        trial = ahead;
        if (taking_back_read(&trial) == FOUND_SOUND) {
            /* The receipt must own up to all that was not read. */
            const int32_t start = here(reading)->start;
            struct order_line *const line = &trial.items[trial.count - 1].line;
            line->words = string_format(
                reading->arena, "%.*s%s%s", ahead.tokens[ahead.at - 1].end - start,
                reading->text + start, *line->words != '\0' ? " " : "", line->words);
            *reading = trial;
            return FOUND_SOUND;
        }
    }
    return FOUND_NOTHING;
}

/* Which of LINE_ALLOW and LINE_REFUSE it says, a bit for each. None if it says more. */
static uint32_t plain_answers(const struct remark *remark)
{
    uint32_t answers = 0;
    for (int32_t at = 0; at < remark->count;) {
        const int32_t yes = remark_match(remark, at, PLAIN_YES);
        const int32_t no = remark_match(remark, at, PLAIN_NO);
        const int32_t neither = remark_match(remark, at, COURTESY "|cheers|,");
        const int32_t longest = greater(greater(yes, no), neither);
        if (longest == 0) {
            return 0;
        }
        answers |= yes == longest  ? 1U << LINE_ALLOW
                   : no == longest ? 1U << LINE_REFUSE
                                   : 0;
        at += longest;
    }
    return answers;
}

void taking_back_hear_answer(struct arena *arena, struct order_lines lines)
{
    struct order_line *answer = NULL;
    uint32_t answers = 0;
    for (int32_t i = 0; i < lines.count; i++) {
        struct order_line *const line = &lines.items[i];
        if (line->kind != LINE_CHAT || strchr(line->text, '?') != NULL) {
            return;
        }
        const struct remarks remarks = remarks_read(arena, line->text);
        for (int32_t n = 0; n < remarks.count; n++) {
            const uint32_t said = plain_answers(&remarks.items[n]);
            if (said == 0 && remark_has(&remarks.items[n], HEDGE)) {
                return;
            }
            answer = said != 0 ? line : answer;
            answers |= said;
        }
    }
    if (answer != NULL && answers != (1U << LINE_ALLOW | 1U << LINE_REFUSE)) {
        answer->kind = answers == 1U << LINE_ALLOW ? LINE_ALLOW : LINE_REFUSE;
    }
}
