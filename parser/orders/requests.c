#include "parser/orders/requests.h"

#include <string.h>

#include "parser/orders/grammar/places.h"
#include "parser/orders/answers.h"
#include "parser/orders/grammar/sentence.h"
#include "parser/orders/line.h"
#include "parser/orders/taking_back.h"
#include "parser/text/spelling.h"

static enum finding found(struct reading *reading, struct order_line line,
                          int32_t start)
{
    while (here(reading)->kind != TOKEN_END) {
        reading->at++;
    }
    reading_add(reading, line, since(reading, start));
    return FOUND_SOUND;
}

static enum finding faulty(struct reading *reading, enum mistake_cause cause,
                           struct token_span span, const char *repair)
{
    reading_fail(reading, cause, span, repair);
    return FOUND_FAULTY;
}

/* Only marks, such as a full stop or a smile, come before the end or a comment. */
static bool nothing_follows(const struct reading *reading, const char *barred)
{
    struct reading trial = *reading;
    while (!reading_at_end(&trial) && here(&trial)->kind == TOKEN_PUNCTUATION &&
           !token_is_punctuation(here(&trial), barred)) {
        trial.at++;
    }
    return reading_at_end(&trial);
}

static char *without_ending(struct arena *arena, const char *start, size_t length,
                            const char *ends)
{
    while (length > 0 && strchr(ends, start[length - 1])) {
        length--;
    }
    return arena_substring(arena, start, length);
}

/* All that follows the last token taken, exactly as typed. */
static const char *message(const struct reading *reading)
{
    const char *rest = reading->text + here(reading)[-1].end;
    rest += reading->tokens[reading->at - 1].quoted && *rest == '"';
    rest += strspn(rest, " \t");
    rest += *rest == ':' || *rest == ',' ? 1 : 0;
    for (;;) {
        const size_t blank =
            string_starts_with(rest, "\u00A0") ? 2 : strspn(rest, " \t");
        if (blank == 0) {
            return without_ending(reading->arena, rest, strlen(rest), " \t");
        }
        rest += blank;
    }
}

/* The same, less a comment, emphasis and a full stop. */
static const char *value(const struct reading *reading)
{
    const char *rest = message(reading);
    return without_ending(reading->arena, rest, strcspn(rest, "#"), " \t.!*`");
}

static enum finding read_alone(struct reading *reading)
{
    static const struct {
        const char *phrases;
        enum line_kind kind;
        bool weighty; /* so it counts only when bare, and not as a question */
    } requests[] = {
        {"ready|rdy", LINE_READY, true},
        {"cancel", LINE_CANCEL, true},
        {"resign|i resign|we resign", LINE_RESIGN, true},
        {"confirm resign|resign confirm|resign confirmed|confirm resignation",
         LINE_RESIGN_CONFIRMED, true},
        {"status", LINE_STATUS, false},
        {"re send|resend report|resend the report", LINE_RESEND, false},
        {"new link|send a new link|send me a new link", LINE_NEW_LINK, false},
        {"help", LINE_HELP, false},
        {"back", LINE_AWAY, true},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct reading trial = *reading;
        const bool weighty = requests[i].weighty;
        if (!weighty) {
            reading_take(&trial, "please");
        }
        if (!reading_take(&trial, requests[i].phrases)) {
            continue;
        }
        if (!weighty) {
            sentence_skip_courtesy(&trial);
        }
        if (nothing_follows(&trial, weighty ? "?" : "")) {
            return found(reading,
                         (struct order_line){.kind = requests[i].kind, .words = ""},
                         reading->at);
        }
    }
    return FOUND_NOTHING;
}

static enum finding read_nearly_alone(struct reading *reading)
{
    static const char *const words[] = {"ready", "cancel"};
    const int32_t start = reading->at;
    struct reading trial = *reading;
    if (reading_take(&trial, "cancel all|cancel everything|cancel that|cancel orders|"
                             "cancel all orders|cancel my orders|cancel all my orders|"
                             "cancel please|please cancel") &&
        nothing_follows(&trial, "")) {
        return faulty(reading, MISTAKE_NOT_ALONE, (struct token_span){start, trial.at},
                      "cancel");
    }
    trial.at = start + 1;
    if (here(reading)->kind != TOKEN_WORD || !nothing_follows(&trial, "?") ||
        line_heading(reading).count > 0) {
        return FOUND_NOTHING;
    }
    const char *meant = spelling_nearest(here(reading)->word, words, COUNT_OF(words));
    return meant ? faulty(reading, MISTAKE_MISSPELT,
                          (struct token_span){start, trial.at}, meant)
                 : FOUND_NOTHING;
}

static enum finding pass_on(struct reading *reading, struct order_line line,
                            int32_t start)
{
    line.words = message(reading);
    if (*line.words == '\0') {
        return faulty(reading, MISTAKE_NOTHING_TO_SAY, since(reading, start), NULL);
    }
    return found(reading, line, start);
}

/* FOUND_NOTHING if the words here are not like the name of any seat. */
static enum finding read_team_mate(struct reading *reading, int32_t *seat)
{
    const struct wanted mates = {KIND_BIT(REF_SEAT), OURS};
    const int32_t start = reading->at;
    const struct known_name *known = reading_take_name(reading, mates.kinds, NULL);
    if (known) {
        *seat = known->ref.index;
        return lexicon_is_ours(reading->lexicon, known->ref)
                   ? FOUND_SOUND
                   : faulty(reading, MISTAKE_NOT_TEAM_MATE, since(reading, start),
                            NULL);
    }
    const bool near =
        lexicon_near(reading->lexicon, here(reading), mates, INT32_MAX).name &&
        !words_is_prose(&reading->lexicon->words, here(reading));
    reading_fail_name(reading, MISTAKE_NOT_TEAM_MATE, mates);
    return near ? FOUND_FAULTY : FOUND_NOTHING;
}

static enum finding read_tell(struct reading *reading, int32_t start)
{
    struct order_line line = {.kind = LINE_TELL, .seat = NONE};
    struct reading trial = *reading;
    const enum finding finding = read_team_mate(&trial, &line.seat);
    if (finding != FOUND_SOUND &&
        reading_take(reading, "all|team|the team|my team|everyone")) {
        line.seat = NONE;
        return pass_on(reading, line, start);
    }
    *reading = trial;
    return finding == FOUND_SOUND ? pass_on(reading, line, start) : finding;
}

static enum finding read_delegate(struct reading *reading, int32_t start)
{
    struct order_line line = {.kind = LINE_DELEGATE, .seat = NONE};
    reading_take(reading, "to|:");
    if (!reading_take(reading, "none|nobody|no one|off")) {
        const enum finding finding = read_team_mate(reading, &line.seat);
        if (finding != FOUND_SOUND) {
            const bool brief =
                reading_next_stop(reading, reading->at) - reading->at <= 1;
            return brief ? FOUND_FAULTY : finding;
        }
    }
    sentence_skip_courtesy(reading);
    if (!nothing_follows(reading, "?")) {
        return faulty(reading, MISTAKE_EXTRA_WORDS,
                      (struct token_span){reading->at,
                                          reading_next_stop(reading, reading->at + 1)},
                      NULL);
    }
    line.seat = line.seat == reading->lexicon->view->seat ? NONE : line.seat;
    return found(reading, line, start);
}

/* A value of more than `most_spaces` + 1 words makes the line chat. */
static enum finding read_setting(struct reading *reading, enum line_kind kind,
                                 int32_t start, int32_t most_spaces)
{
    const struct order_line line = {.kind = kind, .words = value(reading)};
    if (*line.words == '\0') {
        return faulty(reading, MISTAKE_NO_VALUE, since(reading, start), NULL);
    }
    for (const char *at = strchr(line.words, ' '); at; at = strchr(at + 1, ' ')) {
        if (at[1] != ' ' && most_spaces-- == 0) {
            return FOUND_NOTHING;
        }
    }
    return found(reading, line, start);
}

/* "see 1st", "what can 1st see from 30,20?" */
static enum finding read_see(struct reading *reading)
{
    const int32_t start = reading->at;
    const bool asks = reading_take(reading, "what can|what does|what could|what would");
    if (!asks && (reading_sees_unit(reading, start) || !reading_take(reading, "see"))) {
        return FOUND_NOTHING;
    }
    const struct known_name *known = reading_take_name(reading, MOVERS, "my|our|:");
    if (!known || (asks && !reading_take(reading, "see"))) {
        return FOUND_NOTHING;
    }
    struct order_line line = {.kind = LINE_SEE, .order = {.subject = known->ref}};
    if (reading_take(reading, "from") && !place_add(reading, &line.order)) {
        return FOUND_FAULTY;
    }
    sentence_skip_courtesy(reading);
    return nothing_follows(reading, "") && lexicon_is_ours(reading->lexicon, known->ref)
               ? found(reading, line, start)
               : FOUND_NOTHING;
}

static enum finding read_with_words(struct reading *reading)
{
    const int32_t start = reading->at;
    if (reading_take(reading, "say")) {
        return token_is_punctuation(here(reading), ",") && !here(reading)->spaced
                   ? FOUND_NOTHING /* "Say, that was close" */
                   : pass_on(reading, (struct order_line){.kind = LINE_SAY}, start);
    }
    if (reading_take(reading, "tell")) {
        return read_tell(reading, start);
    }
    if (reading_take(reading, "delegate")) {
        return read_delegate(reading, start);
    }
    if (reading_take(reading, "away until|away till|away til")) {
        return read_setting(reading, LINE_AWAY, start, INT32_MAX);
    }
    if (reading_take(reading, "time zone")) {
        return read_setting(reading, LINE_TIME_ZONE, start, 1);
    }
    if (reading_take(reading, "add alias")) {
        return read_setting(reading, LINE_ALIAS, start, 1);
    }
    return FOUND_NOTHING;
}

enum finding request_read(struct reading *reading)
{
    enum finding (*const readers[])(struct reading *) = {
        answers_read,    read_alone,        taking_back_read,      read_see,
        read_with_words, read_nearly_alone, taking_back_read_later};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        struct reading trial = *reading;
        const enum finding finding = readers[i](&trial);
        if (finding != FOUND_NOTHING) {
            *reading = trial;
            return finding;
        }
    }
    return FOUND_NOTHING;
}
