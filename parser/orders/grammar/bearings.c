#include "parser/orders/grammar/bearings.h"

#include <string.h>

#include "parser/text/quantity.h"
#include "rules/model/unit.h"

bool compass_take(struct reading *reading, enum compass *compass)
{
    static const char *const words[] = {[NORTH] = "north|northern|n",
                                        [EAST] = "east|eastern|e",
                                        [SOUTH] = "south|southern|s",
                                        [WEST] = "west|western|w"};
    for (enum compass point = NORTH; point <= WEST; point++) {
        if (reading_take(reading, words[point])) {
            *compass = point;
            return true;
        }
    }
    return false;
}

static bool is_negative(const struct token *token)
{
    return token_is_punctuation(token, "-") && token[1].kind == TOKEN_NUMBER &&
           !token[1].spaced;
}

bool amount_starts(const struct token *token)
{
    return token->kind == TOKEN_NUMBER || is_negative(token);
}

bool angle_starts(const struct reading *reading, int32_t at)
{
    const struct token *token = &reading->tokens[at];
    return token->kind == TOKEN_NUMBER &&
           (tokens_match(token + 1, "degrees|degree|deg|degs") > 0 ||
            string_starts_with(reading->text + token->end, "°"));
}

/* The "in" of "24,18 in column" is no measure. */
static int32_t take_measure(struct reading *reading)
{
    const struct token *token = here(reading);
    const bool is_preposition =
        string_equals(token->word, "in") && token->spaced &&
        token[1].kind == TOKEN_WORD &&
        tokens_match(token + 1, "then|by|and|north|east|south|west|forward|back") == 0;
    const int32_t unit =
        is_preposition ? 0 : measure_named(token->word, strlen(token->word));
    reading->at += unit != 0;
    return unit;
}

bool amount_take(struct reading *reading, struct typed_length *amount)
{
    const bool negative = is_negative(here(reading));
    const char *digits = here(reading)[negative].word;
    if (here(reading)[negative].kind != TOKEN_NUMBER ||
        !decimal_scan(&digits, &amount->decimal)) {
        return false;
    }
    amount->decimal = negative ? -amount->decimal : amount->decimal;
    reading->at += 1 + negative;
    amount->unit = take_measure(reading);
    return true;
}

int32_t amount_length(const struct reading *reading, struct typed_length amount)
{
    const int32_t own = measure_length(reading_scenario(reading)->measure);
    return decimal_length(amount.decimal, amount.unit != 0 ? amount.unit : own);
}

struct point way_forward(const struct reading *reading)
{
    const int32_t side = reading->lexicon->view->side;
    const enum compass edge =
        side == NONE ? COMPASS_NONE : reading_board(reading)->edges[side];
    return (struct point){(edge == WEST) - (edge == EAST),
                          (edge == SOUTH) - (edge == NORTH)};
}

struct point way_of_verb(const struct reading *reading, const struct typed_verb *verb)
{
    const struct point ahead = way_forward(reading);
    const int32_t sign =
        (verb->sense == SENSE_FORWARD) -
        (verb->sense == SENSE_BACKWARD || verb->kind == ORDER_WITHDRAW);
    return (struct point){sign * ahead.x, sign * ahead.y};
}

bool direction_take(struct reading *reading, struct point *way)
{
    if (here(reading)->kind != TOKEN_WORD) {
        return false;
    }
    const struct point ahead = way_forward(reading);
    /* Left and right are plain only where the map's are also the player's. */
    const int32_t right = ahead.y > 0;
    const struct {
        const char *phrases;
        struct point way;
    } ways[] = {
        {"north east|north eastern|ne", {1, 1}},
        {"north west|north western|nw", {-1, 1}},
        {"south east|south eastern|se", {1, -1}},
        {"south west|south western|sw", {-1, -1}},
        {"north|northern|northward|northwards|n", {0, 1}},
        {"east|eastern|eastward|eastwards|e", {1, 0}},
        {"south|southern|southward|southwards|s", {0, -1}},
        {"west|western|westward|westwards|w", {-1, 0}},
        {"forward|forwards|fwd|ahead|straight ahead|onward|onwards|toward the enemy|"
         "towards the enemy",
         ahead},
        {"back|backward|backwards|rear", {-ahead.x, -ahead.y}},
        {"left", {-right, 0}},
        {"right", {right, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (way_is_known(ways[i].way) && reading_take(reading, ways[i].phrases)) {
            *way = ways[i].way;
            return true;
        }
    }
    return false;
}

int32_t bearing_full_move(const struct reading *reading)
{
    const struct view *view = reading->lexicon->view;
    struct ref mover = reading->mover;
    if (mover.kind == REF_MARKER) {
        mover = view->game.secrets.markers[mover.index].unit;
    }
    return mover.kind == REF_UNIT ? unit_speed(&view->game.board, mover.index) : 0;
}

static bool take_spelt_number(struct reading *reading, int32_t *length)
{
    static const char *const numbers[] = {
        "one",   "two|a couple of", "three", "four", "five",   "six",
        "seven", "eight",           "nine",  "ten",  "eleven", "twelve"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (reading_take(reading, numbers[i])) {
            const int32_t unit = take_measure(reading);
            const int32_t own = measure_length(reading_scenario(reading)->measure);
            *length = ((int32_t)i + 1) * (unit != 0 ? unit : own);
            return true;
        }
    }
    return false;
}

static bool take_figure(struct reading *reading, int32_t *length)
{
    struct typed_length amount;
    const bool is_name =
        lexicon_match(reading->lexicon, here(reading), MOVERS, INT32_MAX).length > 1;
    if (is_name || here(reading)->kind != TOKEN_NUMBER ||
        angle_starts(reading, reading->at) || !amount_take(reading, &amount)) {
        return false;
    }
    *length = lesser(amount_length(reading, amount), ANY_DISTANCE);
    return true;
}

/* Whether another number makes a pair with the one just taken. In "north 6, 4 east" it
 * begins a leg of its own. */
static bool pairs_up(const struct reading *reading, bool has_way)
{
    struct reading trial = *reading;
    struct typed_length amount;
    struct point way;
    const bool marked = reading_take_punctuation(&trial, ",./;:-");
    const bool spaced = here(&trial)->spaced;
    return !(marked && spaced && reading_sees_unit(&trial, trial.at)) &&
           amount_take(&trial, &amount) &&
           !(has_way && marked && spaced && direction_take(&trial, &way));
}

static bool take_distance(struct reading *reading, struct offset *bearing)
{
    struct reading trial = *reading;
    int32_t length = 0;
    reading_take(&trial, "by|for");
    reading_take(&trial, "about|around|roughly|approx|another|a further|a full|just|~");
    if (take_figure(&trial, &length) || take_spelt_number(&trial, &length)) {
        length = pairs_up(&trial, way_is_known(bearing->way)) ? 0 : length;
        reading_take(&trial, "more|further|or so");
    } else {
        trial.at = reading->at;
        reading_take(&trial, "a|at|its|their");
        if (reading_take(&trial, "full move|full distance|max|max distance|maximum|"
                                 "as far as possible|as far as you can|"
                                 "as far as they can|as far as it can")) {
            length = bearing_full_move(reading);
        } else if (reading_take(&trial, "half move|half a move")) {
            length = bearing_full_move(reading) / 2;
        }
    }
    if (length > 0) {
        bearing->length = length;
        reading->at = trial.at;
    }
    return length > 0;
}

static bool take_way(struct reading *reading, struct offset *bearing)
{
    struct reading trial = *reading;
    reading_take(&trial, "due|to the|further|directly");
    if (reading_sees_name(&trial) || !direction_take(&trial, &bearing->way)) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

bool bearing_take(struct reading *reading, struct offset *bearing)
{
    *bearing = (struct offset){0};
    struct reading up = *reading;
    if (reading_take(&up, "up") && take_distance(&up, bearing)) {
        bearing->way = way_forward(reading);
        take_way(&up, bearing);
        reading->at = up.at;
        return true;
    }
    if (take_distance(reading, bearing)) {
        take_way(reading, bearing);
        return true;
    }
    if (!take_way(reading, bearing)) {
        return false;
    }
    take_distance(reading, bearing);
    return true;
}

struct point place_ahead(struct point from, struct point way, int32_t length)
{
    enum { DIAGONAL = 7071, WHOLE = 10000 };
    const int32_t step =
        way.x != 0 && way.y != 0
            ? (int32_t)divide_rounded((int64_t)length * DIAGONAL, WHOLE)
            : length;
    return (struct point){from.x + way.x * step, from.y + way.y * step};
}
