/* A signature is a row of labels, with marks between them. Each is in capitals, as a
 * title is, and holds a word that has nothing to do with the game. */
#include "parser/orders/intent/signature.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/frame/pieces.h"
#include "parser/orders/frame/talk.h"

enum { MOST_SIGNATURE_TOKENS = 40, SHORTEST_SLIP = 4 };

static const char streets[] =
    "street|st|road|rd|lane|ln|avenue|ave|drive|close|way|place|square|court|crescent|"
    "terrace|gardens|row|hill|walk|grove|mews|park|parade|boulevard|blvd|cottages";

/* What a body or a job is called. No order has one of these. */
static const char titles[] =
    "department|dept|ltd|limited|plc|inc|llc|llp|gmbh|services|service|solutions|"
    "systems|group|associates|partners|council|university|college|school|institute|"
    "museum|library|hospital|surgery|society|club|association|trust|office|officer|"
    "manager|director|engineer|consultant|secretary|treasurer|chairman|president|"
    "analyst|inspector|advisor|adviser|warden|teacher|floor|suite|flat|year|retd|"
    "wargamers|wargames|rescue|safety|sales|estate|station|industrial";

struct label {
    int32_t strangers; /* words that mean nothing here */
    bool is_address;
    bool is_regiment;   /* "1st Battalion", and no more */
    bool ends_in_order; /* "Open Fire", "Section Forward" */
    bool has_title;
    bool has_lower_case;
    bool may_order; /* it opens with troops, or with a slip for them */
};

/* A bar or a bullet is no token, but it parts labels as a comma does. */
static bool is_parted(const struct reading *word)
{
    const struct token *token = here(word);
    for (int32_t at = token[-1].end; at < token->start; at++) {
        if (word->text[at] == '|' || (unsigned char)word->text[at] > SCHAR_MAX) {
            return true;
        }
    }
    return token_is_punctuation(token, ",()/:") ||
           (token_is_punctuation(token, "-") && token->spaced);
}

static bool is_stranger(const struct reading *word)
{
    struct reading trial = *word;
    return here(word)->kind == TOKEN_WORD && piece_take(&trial).kind == PIECE_OTHER &&
           !talk_is_doubt(word) && !talk_is_like_a_name(word) &&
           landmark_kind(word) == TERRAIN_KIND_COUNT &&
           (strlen(here(word)->word) < SHORTEST_SLIP ||
            !words_near_verb(&word->lexicon->words, here(word), NULL).verb);
}

static struct label take_label(struct reading *word, int32_t end)
{
    const int32_t start = word->at;
    const bool is_numbered = is_digit(*here(word)->word) && !party_starts(word);
    const int32_t named =
        start + lexicon_match(word->lexicon, here(word), LANDMARKS, INT32_MAX).length;
    struct label label = {
        .may_order = party_starts(word) ||
                     (talk_is_like_a_name(word) && named == start && !is_numbered)};
    do {
        const bool is_lower = islower((unsigned char)word->text[here(word)->start]);
        label.has_lower_case |=
            is_lower && !reading_sees(word, "and|of|the|for|upon|de|van|von");
        label.has_title |= reading_sees(word, titles) && !reading_sees_name(word);
        label.strangers += is_stranger(word);
        label.ends_in_order =
            reading_sees(word, "fire|hold|in|forward|back|advance|run|move|charge|"
                               "attack|assault|overwatch|rally|dismount|retreat");
        label.is_address = (is_numbered ? word->at > start + 1
                                        : word->at == start + 1 && word->at >= named) &&
                           !label.has_lower_case && !label.may_order &&
                           reading_sees(word, streets);
        word->at++;
    } while (word->at < end && !is_parted(word));
    label.is_regiment =
        word->at == start + 2 && reading_follows(word, "battalion|regiment|bn");
    return label;
}

/* "To the Mill" and "at the Paks" are in no signature, even in capitals. */
static bool points_somewhere(struct reading word, int32_t end)
{
    for (; word.at < end; word.at++) {
        struct reading trial = word;
        if (reading_take(&trial, "to|at|into|toward|towards")) {
            const enum piece_kind kind = piece_take(&trial).kind;
            if (kind <= PIECE_WAY) {
                return true;
            }
        }
    }
    return false;
}

bool signature_found(const struct reading *reading)
{
    const struct token_span span = {reading->at,
                                    reading_next_stop(reading, reading->at)};
    if (span.end - span.first > MOST_SIGNATURE_TOKENS ||
        islower((unsigned char)reading->text[here(reading)->start]) ||
        !pieces_afford(reading->lexicon, span.end - span.first) ||
        coordinates_in(reading, span).end > 0 || points_somewhere(*reading, span.end)) {
        return false;
    }
    int32_t count = 0;
    bool is_formal = false;
    for (struct reading word = *reading; word.at < span.end;) {
        if (reading_take_punctuation(&word, ",()/:-")) {
            continue;
        }

        const struct label label = take_label(&word, span.end);
        const bool is_plain =
            !label.has_lower_case && !label.may_order && label.strangers > 0;
        const bool is_titled =
            (label.has_title && (!label.has_lower_case || count > 0)) ||
            (count > 0 && label.is_regiment);
        if (!label.is_address && (label.ends_in_order || (!is_titled && !is_plain))) {
            return false;
        }
        is_formal |= label.is_address || is_titled;
        count++;
    }
    return is_formal || count > 1;
}
