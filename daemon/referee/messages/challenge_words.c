#include "daemon/referee/messages/challenge_words.h"

#include <strings.h>

#include "daemon/referee/club/roll.h"
#include "daemon/referee/core/channel.h"
#include "daemon/referee/core/loaded_game.h"

/* These stand in for words that have been understood, and cannot be typed. */
#define WHOM "<whom>"
#define BATTLE "<battle>"
#define BLIND "<blind>"
#define UNDERSTOOD WHOM "|" BATTLE "|" BLIND

#define NEGATIONS "not|no|don't|dont|never|without|can't|won't"
#define FILLERS                                                                        \
    "to|at|in|on|a|an|the|of|game|battle|match|scenario|play|please|against|with|,"

enum { MOST_CHALLENGES = 8 };

static void replace(struct remark *remark, int32_t at, int32_t length, const char *mark)
{
    for (int32_t i = at; i < at + length; i++) {
        remark->words[i] = mark;
    }
    remark->is_used = true;
}

static bool is_negated(const struct remark *remark, int32_t at)
{
    while (--at >= 0 && remark_match(remark, at, ",|and|but|" UNDERSTOOD) == 0) {
        if (remark_match(remark, at, NEGATIONS) > 0) {
            return true;
        }
    }
    return false;
}

static void read_blindness(struct remark *remark, bool is_opening, bool *double_blind)
{
    const char *const phrases =
        is_opening || remark->count <= 2
            ? "double blind|doubleblind|fog of war|hidden movement|blind"
            : "double blind|doubleblind|fog of war|hidden movement";
    const int32_t at = remark_find(remark, phrases);
    if (at != NONE) {
        *double_blind = !is_negated(remark, at);
        replace(remark, at, remark_match(remark, at, phrases), BLIND);
    }
}

static const char *side_phrases(struct arena *arena, const struct scenario *scenario,
                                int32_t side)
{
    const char *const name = remark_phrase(arena, scenario->sides[side].name);
    return string_format(arena, "%s|%ss|%s side", name, name,
                         side == 0 ? "first" : "second");
}

/* Whether a side's name is a choice, and not talk or a signature. */
static bool is_chosen(const struct remark *remark, int32_t start, int32_t end)
{
    const bool opens = start == 0 || remark_match(remark, start - 1,
                                                  ","
                                                  "|" UNDERSTOOD);
    const bool closes = end == remark->count ||
                        remark_match(remark, end, ",|please|side|for|and|" BLIND) > 0;
    return (opens && closes) ||
           remark_match(
               remark, start - 1,
               "as|take|takes|taking|play|plays|playing|be|have|has|want|wants|"
               "prefer|like|side|command|commands|get|gets|am|i'm|me|is|are|"
               "you're|he's|she's|him|her|pick|choose|against") > 0;
}

static bool is_for_the_other(const struct remark *remark, int32_t start, int32_t end)
{
    if (remark_match(remark, start - 1, "against") > 0 ||
        remark_match(remark, end, "for you|for him|for her|for them|for he") > 0) {
        return true;
    }
    for (int32_t i = start - 1;
         i >= 0 && remark_match(remark, i, "i|i'll|i'd|i'm|me|my|,|" UNDERSTOOD) == 0;
         i--) {
        if (remark_match(
                remark, i,
                "he|she|they|you|he'll|she'll|they'll|you'll|he's|she's|you're|"
                "give him|give her|let him|let her|with him|with her") > 0) {
            return true;
        }
    }
    return false;
}

/* A bit for each side that the writer asks for. */
static uint32_t read_sides(struct arena *arena, const struct scenario *scenario,
                           struct remark *remark)
{
    uint32_t wanted = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const char *const phrases = side_phrases(arena, scenario, side);
        for (int32_t at = 0; at < remark->count; at++) {
            const int32_t end = at + remark_match(remark, at, phrases);
            const int32_t start = at - remark_match(remark, at - 1, "the");
            if (end > at && is_chosen(remark, start, end)) {
                const bool is_mine =
                    is_for_the_other(remark, start, end) == is_negated(remark, start);
                wanted |= 1U << (uint32_t)(is_mine ? side : other_side(side));
                remark->is_used = true;
            }
        }
    }
    return wanted;
}

/* "As green", where there is no such side. */
static bool asks_for_a_side(const struct remark *remark)
{
    for (int32_t i = 0; i < remark->count; i++) {
        const int32_t length =
            remark_match(remark, i, "as|as the|i'll take|i'll take the|i'll be|side");
        const int32_t name = i + length;
        if (length > 0 && name < remark->count &&
            remark_match(remark, name,
                         "usual|before|always|agreed|discussed|promised|well|planned|"
                         "either|any|possible|there|,|please|" UNDERSTOOD) == 0 &&
            (name + 1 == remark->count ||
             remark_match(remark, name + 1, ",|please|" BLIND) > 0)) {
            return true;
        }
    }
    return false;
}

/* `opening` is the remark that makes the challenge, or NULL. */
static bool read_wishes(struct arena *arena, const struct scenario *scenario,
                        struct remarks remarks, const struct remark *opening,
                        struct wishes *wishes)
{
    uint32_t wanted = 0;
    bool is_asked = false;
    for (int32_t i = 0; i < remarks.count; i++) {
        struct remark *const remark = &remarks.items[i];
        read_blindness(remark, remark == opening, &wishes->double_blind);
        wanted |= read_sides(arena, scenario, remark);
        is_asked |= opening != NULL && asks_for_a_side(remark) &&
                    (remark == opening || remark_match(remark, 0, "i'll|side|as") > 0);
    }
    wishes->side = wanted == 0 ? wishes->side : (int32_t)(wanted >> 1U);
    return wanted != 3 && (wanted != 0 || !is_asked);
}

bool challenge_words_amend(struct arena *arena, const struct scenario *scenario,
                           struct remarks remarks, struct wishes *wishes)
{
    return read_wishes(arena, scenario, remarks, NULL, wishes);
}

struct challenge_reading {
    struct transaction *transaction;
    const char *member;
    struct menu menu; /* empty until it is needed */
};

/* Where the opponent is named. */
struct naming {
    int32_t at;
    int32_t length;
    const char *address; /* NULL if it is nobody who can be challenged */
};

static struct naming naming_at(const struct challenge_reading *reading,
                               const struct remark *remark, int32_t at)
{
    const int32_t bot = remark_match(
        remark, at,
        "bot|@bot|the bot|computer|the computer|the ai|built in opponent|the built in "
        "opponent");
    if (bot > 0 || at >= remark->count) {
        return (struct naming){at, bot, bot > 0 ? BOT_ADDRESS : NULL};
    }
    const char *const other =
        member_called(reading->transaction, reading->member, remark->words[at]);
    return (struct naming){
        at, 1, other != NULL && strcasecmp(other, reading->member) != 0 ? other : NULL};
}

/* Failing a member, it gives the words that seem meant for one. */
static struct naming find_opponent(const struct challenge_reading *reading,
                                   const struct remark *remark, bool may_lead)
{
    struct naming meant = {0};
    for (int32_t at = 0; at < remark->count; at++) {
        const char *const word = remark->words[at];
        const bool is_address = word_is_address(word) || *word == '@';
        const bool is_object =
            at == 0 ? may_lead : remark_match(remark, at - 1, "challenge") > 0;
        if (!is_address && !is_object &&
            remark_match(remark, at - 1, "against|with|play|fight|vs|v|versus|on|to") ==
                0) {
            continue;
        }
        const struct naming naming = naming_at(reading, remark, at);
        if (naming.address != NULL) {
            return naming;
        }
        if (is_address ||
            (is_object && remark_match(remark, at, FILLERS "|you") == 0)) {
            meant = naming;
        }
    }
    return meant;
}

/* The first that is named, by its longest name: "last day six" is not "last day". */
static const struct menu_item *take_scenario(struct challenge_reading *reading,
                                             struct remark *remark, bool marks)
{
    struct arena *const arena = reading->transaction->arena;
    if (reading->menu.count == 0) {
        reading->menu = menu_read(reading->transaction);
    }
    const struct menu_item *best = NULL;
    struct naming place = {.at = remark->count};
    for (int32_t i = 0; i < reading->menu.count; i++) {
        const struct menu_item *const item = &reading->menu.items[i];
        const char *const phrases = string_format(
            arena, "%s|%s.ini|%s|%s", item->name, item->name,
            remark_phrase(arena, item->name),
            item->scenario != NULL ? remark_phrase(arena, item->scenario->title) : "");
        const int32_t at = remark_find(remark, phrases);
        /* A name goes before another scenario's title. */
        const int32_t length = remark_match(remark, at, phrases);
        const bool is_name = remark_match(remark, at, item->name) == length;
        if (at != NONE &&
            (at < place.at || (at == place.at && length + is_name > place.length))) {
            best = item;
            place = (struct naming){.at = at, .length = length};
        }
    }
    if (best != NULL && marks) {
        replace(remark, place.at, place.length, BATTLE);
    }
    return best;
}

static bool opens_challenge(struct challenge_reading *reading, struct remark *remark)
{
    const int32_t verb = remark_find(remark, "challenge|play|fight|game|battle|match|"
                                             "rematch|take on|start");
    if (remark->is_used || verb == NONE || is_negated(remark, verb) ||
        remark_has(remark, "challenge accepted|challenge declined|accept|decline")) {
        return false;
    }
    if (remark_match(remark, 0, "challenge") > 0) {
        return true;
    }
    const bool is_wished =
        verb == 0 ||
        remark_has(remark, "like|love|want|wish|can|could|may|please|let's|"
                           "fancy|set up|new game|how about|i challenge|"
                           "hereby|give me");
    const struct naming opponent =
        is_wished ? find_opponent(reading, remark, false) : (struct naming){0};
    if (opponent.length == 0) {
        return false;
    }
    return remark_match(remark, opponent.at - 1, "challenge") > 0 ||
           word_is_address(remark->words[opponent.at]) ||
           take_scenario(reading, remark, false) != NULL;
}

static const char *unknown_scenario(const struct challenge_reading *reading,
                                    const struct remark *remark, struct naming opponent)
{
    const struct wording *const wording = &reading->transaction->wording;
    const char *const names = menu_names(wording, reading->menu);
    int32_t at = opponent.at + opponent.length;
    while (remark_match(remark, at, FILLERS) > 0) {
        at++;
    }
    return at < remark->count && remark_match(remark, at, "as|double blind") == 0
               ? SAY(wording, "desk.challenge.no-scenario", "name", remark->words[at],
                     "names", names)
               : SAY(wording, "members.which-scenario", "names", names);
}

/* The opponent's later mentions are read as "he". */
static void mark_opponent(struct remarks remarks, struct remark *naming,
                          struct naming opponent)
{
    const char *const word = naming->words[opponent.at + opponent.length - 1];
    replace(naming, opponent.at, opponent.length, WHOM);
    for (int32_t i = 0; i < remarks.count; i++) {
        for (int32_t at = 0; at < remarks.items[i].count; at++) {
            const char **const other = &remarks.items[i].words[at];
            const char *const name =
                strchr(word, ':') ? strchr(word, ':') + 1 : word + (*word == '@');
            const size_t length = strcspn(name, "@");
            const char *const bare = *other + (**other == '@');
            if (string_equals(*other, word) ||
                (strlen(bare) == length && strncmp(bare, name, length) == 0)) {
                *other = "he";
            }
        }
    }
}

/* `remarks` are those that belong to the challenge, with `opening` among them. */
static struct asked_game read_game(struct challenge_reading *reading,
                                   struct remarks remarks, struct remark *opening)
{
    const struct wording *const wording = &reading->transaction->wording;
    const struct remark *const end = remarks.items + remarks.count;
    opening->is_used = true;
    /* The subject may be just "Challenge". */
    const bool is_heading = opening->count == 1 && opening + 1 < end;
    opening += is_heading;
    const struct naming opponent = find_opponent(reading, opening, is_heading);
    if (opponent.address == NULL) {
        return (struct asked_game){
            .refusal = opponent.length == 0
                           ? SAY(wording, "desk.challenge.how")
                           : SAY(wording, "desk.challenge.no-member", "address",
                                 opening->words[opponent.at])};
    }
    struct asked_game game = {.opponent = opponent.address};
    mark_opponent(remarks, opening, opponent);
    for (struct remark *remark = opening; game.item == NULL && remark < end; remark++) {
        if (remark == opening || remark->count <= 2 ||
            remark_has(remark, "play|scenario|let's|how about|fancy")) {
            game.item = take_scenario(reading, remark, true);
        }
    }
    const struct scenario *const scenario = game.item ? game.item->scenario : NULL;
    if (game.item == NULL) {
        game.refusal = unknown_scenario(reading, opening, opponent);
    } else if (scenario != NULL &&
               !read_wishes(wording->arena, scenario, remarks, opening, &game.wishes)) {
        game.refusal = SAY(wording, "members.which-side", "first",
                           scenario->sides[0].name, "second", scenario->sides[1].name);
    }
    return game;
}

struct asked_games challenge_words_read(struct transaction *transaction,
                                        const char *member, struct remarks remarks)
{
    struct challenge_reading reading = {transaction, member, {0}};
    int32_t openings[MOST_CHALLENGES];
    struct asked_games games = {0};
    for (int32_t i = 0; i < remarks.count && games.count < MOST_CHALLENGES; i++) {
        if (opens_challenge(&reading, &remarks.items[i])) {
            openings[games.count++] = i;
            i += remarks.items[i].count == 1;
        }
    }
    games.items = ARENA_ARRAY(transaction->arena, struct asked_game, games.count);
    for (int32_t i = 0; i < games.count; i++) {
        const int32_t first = i > 0 ? openings[i] : 0;
        const int32_t end = i + 1 < games.count ? openings[i + 1] : remarks.count;
        games.items[i] = read_game(
            &reading,
            (struct remarks){.items = remarks.items + first, .count = end - first},
            &remarks.items[openings[i]]);
    }
    return games;
}
