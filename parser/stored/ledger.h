/* A ledger as a value, and the strict reader of its JSON. docs/ledger.md is the format.
 */
#ifndef PARSER_STORED_LEDGER_H
#define PARSER_STORED_LEDGER_H

#include "parser/stored/scenario.h"
#include "parser/text/text.h"
#include "rules/vocabulary/dice.h"

/* The second format is for a game with a take-back, a ruling, a cut or a campaign, so
 * that a reader which knows none of those says so, and does not call the ledger false.
 */
enum { LEDGER_FORMAT = 1, LEDGER_FORMAT_CLUB = 2 };

enum { LIMIT_LEDGER_BYTES = 256 * 1024 * 1024 };

struct ledger_roll {
    int32_t number;
    int32_t sides;
    int32_t value;
    const char *purpose;
    const char *unit; /* this and `side` may be NULL */
    const char *side;
    enum hope hope;
    int32_t need;
};

struct ledger_rolls {
    struct ledger_roll *items;
    int32_t count;
};

/* Keys, seals and stamps are 64 lower-case hex digits. */
struct ledger_turn {
    int32_t number;
    const char *kind; /* "take-back" or "ruling"; NULL for a side's turn */
    const char *key;
    const char *seal;
    const char *salt;
    const char *stamp;
    const char *orders; /* only once the game is over, as are the secret rolls */
    struct ledger_rolls rolls[STREAM_COUNT];
};

/* Something that the host did by hand. It never feeds the dice. */
struct host_act {
    int32_t turn;     /* the turn that was open */
    const char *what; /* "orders", "extend", "pause", "resume", "replace-player",
                         "restore", "end" */
    const char *seat; /* or NULL */
};

struct ledger_result {
    const char *winner; /* NULL if there is none */
    const char *ending;
    int32_t score[SIDE_COUNT];
};

struct ledger {
    const char *game;
    const char *commitment;
    const char *signing_key; /* may be NULL */
    bool seed_chosen;
    const char *host_plays; /* a seat, or NULL */
    const char *sides[SIDE_COUNT];
    const char **seats;
    int32_t seat_count;
    struct host_act *acts;
    int32_t act_count;
    struct ledger_turn *turns;
    int32_t turn_count;
    const char *seed; /* NULL while the game runs; then the rest is empty too */
    struct sources sources;
    struct ledger_result result;
};

/* Checks the form alone. The fault names the member at fault. */
bool ledger_read(struct arena *arena, struct bytes json, struct ledger *ledger,
                 struct fault *fault);

/* The word for it in a roll's "hope": NULL for HOPE_NOTHING. */
const char *hope_name(enum hope hope);

#endif
