#include "parser/orders/taking_back.h"

#include "parser/orders/line.h"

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
