#include "parser/orders/grammar/idioms.h"

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/details.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "rules/model/unit.h"
#include "rules/set_up/set_up.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"

enum { TRAILING_GAP = 4 * INCH, NEAR_ENOUGH = 3 * INCH };

/* One unit's order while it is read. */
struct unit_command {
    struct reading *reading;
    struct verb_use use;
    struct order_line line;
    int32_t start;
};

static bool add(struct unit_command *command)
{
    return reading_add(command->reading, command->line,
                       since(command->reading, command->start));
}

static bool ask(struct unit_command *command, enum order_kind likely)
{
    const bool charges =
        likely == ORDER_ASSAULT && combat_of(reading_board(command->reading))->charges;
    return reading_fail(command->reading, MISTAKE_VAGUE_VERB, command->use.span,
                        words_verb_for(charges ? ORDER_CHARGE : likely)->meant);
}

static bool is_building(const struct board *board, struct ref ref)
{
    return ref.kind == REF_TERRAIN &&
           board->terrain[ref.index].kind == TERRAIN_BUILDING;
}

static bool is_held_by_enemy(const struct view *view, struct ref building)
{
    const struct board *board = &view->game.board;
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (unit_on_table(board, i) && board->units[i].side != view->side &&
            board->units[i].garrison == building.index) {
            return true;
        }
    }
    return false;
}

/* In set-up, all that can be done with a unit off the table is to put it there. A
 * recce unit may both deploy and move in one turn. */
static bool awaits_placing(const struct reading *reading, struct ref subject)
{
    const struct board *board = reading_board(reading);
    struct point at;
    return board->phase == PHASE_SET_UP && subject.kind != REF_NOTHING &&
           !lexicon_position(reading->lexicon, subject, &at) &&
           !(set_up_includes(board, TASK_RECCE) && subject.kind == REF_UNIT &&
             unit_has_trait(board, subject.index, TRAIT_RECCE));
}

static bool is_under_way(const struct reading *reading, struct ref subject)
{
    struct point at;
    return reading_board(reading)->phase != PHASE_SET_UP &&
           lexicon_position(reading->lexicon, subject, &at);
}

static void fit_to_game(const struct reading *reading, const struct token *verb,
                        struct order *order)
{
    const bool charges = combat_of(reading_board(reading))->charges;
    if (order->kind == ORDER_CHARGE && !charges && order->places.count == 0) {
        order->kind = ORDER_ASSAULT;
    } else if (order->kind == ORDER_ASSAULT && charges &&
               order->compass == COMPASS_NONE) {
        order->kind = ORDER_CHARGE;
    } else if (order->kind == ORDER_MOVE && order->places.count == 1 &&
               !order->by_road && awaits_placing(reading, order->subject)) {
        order->kind = ORDER_DEPLOY;
        order->straight = false;
    } else if (order->kind == ORDER_DEPLOY && is_under_way(reading, order->subject) &&
               tokens_match(verb, "set|sets|setting") > 0) {
        order->kind = ORDER_MOVE;
    }
}

/* "In column", before or after the place, is an order of its own. */
static bool add_formation(struct unit_command *command, const char *leads)
{
    struct reading *reading = command->reading;
    struct order_line line = {
        .kind = LINE_ORDER,
        .order = {.kind = ORDER_FORM, .subject = command->line.order.subject}};
    const int32_t start = reading->at;
    const bool is_place =
        lexicon_match(reading->lexicon, here(reading), LANDMARKS, INT32_MAX).length > 1;
    if (!is_place && reading_take_sequel(reading, leads) &&
        (start > command->use.span.end || !reading_sees_name(reading)) &&
        formation_take(reading, &line.order.formation)) {
        return reading_add(reading, line, since(reading, start));
    }
    reading->at = start;
    return true;
}

static bool add_outlook(struct unit_command *command)
{
    struct reading *reading = command->reading;
    struct order_line line = {.kind = LINE_ORDER};
    const int32_t start = reading->at;
    return command->line.kind != LINE_ORDER ||
           !outlook_take(reading, &command->line.order, &line.order) ||
           reading_add(reading, line, since(reading, start));
}

static bool ends_clause(const struct reading *reading)
{
    struct reading trial = *reading;
    return reading_at_stop(&trial) || reading_sees(&trial, "and|then|&|,") ||
           aside_take_manner(&trial);
}

static bool read_as(struct unit_command *command, enum order_kind kind)
{
    struct reading *reading = command->reading;
    struct order *order = &command->line.order;
    const int32_t count = reading->count;
    /* "Go back into column" goes nowhere, unlike "fall back in column". */
    const bool returns =
        reading_sees(reading, "into") &&
        tokens_match(&reading->tokens[command->use.span.first],
                     "go back|goes back|get back|gets back|move back|moves back") > 0;
    order->kind = kind;
    if (order_travels(kind) || kind == ORDER_DEPLOY) {
        if (!add_formation(command, "in|in a|into|into a")) {
            return false;
        }
        if (reading->count > count && ends_clause(reading) &&
            (returns || !way_is_known(reading->drift))) {
            return true; /* "deploy into line" */
        }
    }
    if (!details_read(reading, order)) {
        return false;
    }
    if (command->use.verb->sense == SENSE_REVERSED) {
        const struct ref carrier = order->subject;
        order->subject = order->targets[0];
        order->targets = arena_copy(reading->arena, &carrier, 1, sizeof carrier);
    }
    fit_to_game(reading, &reading->tokens[command->use.span.first], order);
    return add(command) &&
           (order->places.count == 0 || add_formation(command, "in|in a")) &&
           add_outlook(command);
}

bool idiom_take_here(struct reading *reading)
{
    struct reading trial = *reading;
    if (!reading_sees_name(reading) && reading_take(&trial, "inside|indoors|behind") &&
        ends_clause(&trial)) {
        reading->at = trial.at;
        return true;
    }
    return !reading_sees_name(reading) &&
           reading_take(
               reading,
               "where you are|where they are|where it is|where they stand|"
               "where you stand|where u are|as you are|as they are|as it is|as is|"
               "in place|in position|here|there|put|still|fast|firm|tight|steady|"
               "on the spot|position|positions|their position|its position|"
               "their positions|your positions|current position|their ground|"
               "your ground|its ground|the line|in cover|under cover|dug "
               "in|entrenched|in their fox holes|in their holes|back");
}

static bool is_at(const struct reading *reading, struct ref subject,
                  struct ref landmark)
{
    struct point at;
    struct point place;
    if (!lexicon_position(reading->lexicon, subject, &at) ||
        !landmark_place(reading, landmark, &at, &place)) {
        return false;
    }
    const struct terrain *piece = landmark.kind == REF_TERRAIN
                                      ? &reading_board(reading)->terrain[landmark.index]
                                      : NULL;
    return within(at, place, NEAR_ENOUGH) ||
           (piece && !piece->is_line && shape_contains(piece->outline, at));
}

/* Takes "at the Bridge" if that is where the unit is. */
static bool take_own_ground(struct unit_command *command)
{
    struct reading trial = *command->reading;
    reading_take(&trial, "at|in|on|inside|by|near|behind");
    const struct ref landmark = reading_sees_unit(&trial, trial.at)
                                    ? ref_to(REF_NOTHING, 0)
                                    : landmark_take(&trial, LANDMARKS);
    const struct typed_verb *next =
        reading_sees(&trial, "and")
            ? words_verb(&trial.lexicon->words, here(&trial) + 1).verb
            : NULL;
    if (landmark.kind == REF_NOTHING || (next && next->kind == ORDER_MOVE) ||
        !is_at(&trial, command->line.order.subject, landmark)) {
        return false;
    }
    command->reading->at = trial.at;
    return true;
}

/* Ground is taken by going there, a building by entering it, and a truck by mounting.
 */
static bool read_taking(struct unit_command *command)
{
    struct reading trial = *command->reading;
    const struct board *board = reading_board(&trial);
    const struct ref subject = command->line.order.subject;
    if (reading_follows(&trial, "take|takes") && !reading_sees_name(&trial) &&
        reading_take(&trial, "over")) {
        command->reading->at = trial.at;
    }
    reading_take(&trial, "into|in|inside|on|onto");
    struct reading carried = trial;
    struct party party;
    if (command->use.verb->kind == ORDER_ENTER && party_take(&carried, &party) &&
        party.count == 1 && party.members->kind == REF_UNIT &&
        unit_is_class(board, party.members->index, CLASS_TRANSPORT)) {
        return read_as(command, ORDER_MOUNT);
    }
    const struct ref thing = landmark_take(&trial, LANDMARKS | MOVERS);
    if (KIND_BIT(thing.kind) & MOVERS && !lexicon_is_ours(trial.lexicon, thing)) {
        return ask(command, ORDER_ASSAULT);
    }
    if (!is_building(board, thing) || awaits_placing(&trial, subject)) {
        return read_as(command, ORDER_MOVE);
    }
    return is_held_by_enemy(trial.lexicon->view, thing) ? ask(command, ORDER_ASSAULT)
                                                        : read_as(command, ORDER_ENTER);
}

/* "Enter" is for buildings; other terrain is moved into. */
static bool read_entering(struct unit_command *command)
{
    struct reading trial = *command->reading;
    reading_take(&trial, "into|in|to");
    const struct ref piece = landmark_take(&trial, KIND_BIT(REF_TERRAIN));
    const bool is_open =
        piece.kind == REF_TERRAIN && !is_building(reading_board(&trial), piece);
    return read_as(command, is_open ? ORDER_MOVE : ORDER_ENTER);
}

static bool names_ground(const struct reading *reading)
{
    struct reading trial = *reading;
    reading_take(&trial, "at|in|on");
    struct point place;
    return !party_starts(&trial) && !ends_clause(reading) &&
           (landmark_take(&trial, LANDMARKS).kind != REF_NOTHING ||
            (trial.at > reading->at && place_read(&trial, NULL, &place)));
}

/* "Hold the Bridge" is to stay for a unit that is there, and to go for any other. */
static bool read_staying(struct unit_command *command, enum order_kind kind)
{
    struct reading *reading = command->reading;
    struct reading trial = *reading;
    struct point from;
    struct point place;
    if (reading_follows(reading, "stop|stops|halt|halts") && !party_starts(reading) &&
        lexicon_position(reading->lexicon, command->line.order.subject, &from) &&
        landmark_take_relative(&trial, &from, &place) && trial.names_a_place &&
        !within(from, place, NEAR_ENOUGH)) {
        return read_as(command, ORDER_MOVE); /* "stop short of the Bridge" */
    }
    const bool here = idiom_take_here(reading);
    if (take_own_ground(command) || here || !names_ground(reading)) {
        return read_as(command, kind);
    }
    const bool claims = kind == ORDER_HOLD &&
                        tokens_match(&reading->tokens[command->use.span.first],
                                     "hold|holds|defend|defends|guard|guards|stop|"
                                     "stops|halt|halts|sit|sits|wait|waits") > 0;
    return claims || awaits_placing(reading, command->line.order.subject)
               ? read_taking(command)
               : reading_fail(reading, MISTAKE_NOT_THERE, command->use.span, "move");
}

static bool read_lying_low(struct unit_command *command)
{
    if (!take_own_ground(command) && !idiom_take_here(command->reading) &&
        !ends_clause(command->reading)) {
        return read_taking(command);
    }
    return read_as(command, ORDER_HOLD) && read_as(command, ORDER_HOLD_FIRE);
}

static bool may_assault(const struct board *board, struct ref subject,
                        struct ref target)
{
    if (subject.kind != REF_UNIT) {
        return true;
    }
    const bool is_duel = combat_of(board)->bars_tank_duels && target.kind == REF_UNIT &&
                         unit_is_class(board, subject.index, CLASS_TANK) &&
                         unit_is_class(board, target.index, CLASS_TANK);
    return !is_duel && !unit_is_class(board, subject.index, CLASS_GUN);
}

static bool could_close(const struct reading *reading, struct ref subject,
                        struct ref target)
{
    const struct board *board = reading_board(reading);
    struct point from;
    struct point to;
    if (subject.kind != REF_UNIT ||
        !lexicon_position(reading->lexicon, subject, &from) ||
        !landmark_place(reading, target, &from, &to)) {
        return true;
    }
    /* Between centres, so allow for the depth of both. */
    const int32_t reach = unit_speed(board, subject.index) +
                          board_numbers(board)->assault_reach + 2 * NEAR_ENOUGH;
    return within(from, to, reach);
}

/* "Attack" is fire only for those who cannot assault; "engage" is also fire from afar.
 */
static bool read_attacking(struct unit_command *command)
{
    struct reading trial = *command->reading;
    struct order order = {.kind = ORDER_FIRE_AT,
                          .subject = command->line.order.subject};
    const enum order_kind likely = command->use.verb->kind;
    if (!details_read(&trial, &order)) {
        return ask(command, likely);
    }
    const bool is_fire =
        order.kind == ORDER_FIRE_AT_WILL ||
        !may_assault(reading_board(&trial), order.subject, order.targets[0]) ||
        (likely == ORDER_FIRE_AT &&
         !could_close(&trial, order.subject, order.targets[0]));
    return is_fire ? read_as(command, ORDER_FIRE_AT) : ask(command, likely);
}

struct path idiom_trail(struct arena *arena, const struct board *board,
                        struct point follower, struct point leader, struct path route)
{
    struct point *points = ARENA_ARRAY(arena, struct point, route.count + 1);
    int32_t count = 0;
    struct point last = route.count > 0 ? leader : follower;
    for (; count + 1 < route.count; count++) {
        last = points[count] = route.points[count];
    }
    const struct point end = route.count > 0 ? route.points[count] : leader;
    points[count] =
        within(end, last, TRAILING_GAP) ? last : point_toward(end, last, TRAILING_GAP);
    points[count] = table_nearest(board, place_in_tenths(board, points[count]));
    return (struct path){points, count + 1};
}

static bool read_following(struct unit_command *command)
{
    struct reading *reading = command->reading;
    struct order *order = &command->line.order;
    struct reading trial = *reading;
    struct party leaders;
    struct point from;
    struct point to;
    reading_take(&trial, "behind|after|with");
    if (!party_take_one(&trial, &leaders)) {
        trial = *reading;
        struct order move = {.kind = ORDER_MOVE, .subject = order->subject};
        return route_read(&trial, &move) && move.by_road ? read_as(command, ORDER_MOVE)
                                                         : ask(command, ORDER_MOVE);
    }
    if (leaders.count != 1 || ref_equals(*leaders.members, order->subject) ||
        !lexicon_position(reading->lexicon, *leaders.members, &to) ||
        !lexicon_position(reading->lexicon, order->subject, &from)) {
        return reading_fail(reading, MISTAKE_NO_LEADER,
                            (struct token_span){reading->at, trial.at}, NULL);
    }
    reading->at = trial.at;
    const bool keeps_to_road = route_take_road(&trial) && ends_clause(&trial);
    trial.at = reading->at = keeps_to_road ? trial.at : reading->at;
    if (!ends_clause(reading) &&
        route_read(&trial, &(struct order){.subject = order->subject})) {
        return read_as(command, ORDER_MOVE); /* "follow 1st to the Bridge" */
    }
    order->kind = ORDER_MOVE;
    order->places =
        idiom_trail(reading->arena, reading_board(reading), from, to, (struct path){0});
    command->line.leader = *leaders.members;
    return add(command);
}

/* With a place or a distance, "withdraw" does not mean leaving the table. */
static bool read_withdrawing(struct unit_command *command)
{
    struct reading trial = *command->reading;
    struct order move = {.kind = ORDER_MOVE, .subject = command->line.order.subject};
    const bool moves =
        !ends_clause(&trial) && !party_starts(&trial) && route_read(&trial, &move);
    return read_as(command, moves ? ORDER_MOVE : ORDER_WITHDRAW);
}

/* "Head into the Barn". In the first release's words, that was and is only a move. */
static bool goes_indoors(const struct unit_command *command)
{
    struct reading trial = *command->reading;
    const struct token *verb = &trial.tokens[command->use.span.first];
    if ((!trial.is_restated &&
         tokens_match(verb,
                      "move|moves|advance|advances|go|goes|walk|walks|drive|drives") >
             0) ||
        command->use.span.first == command->use.span.end ||
        !reading_take(&trial, "into|inside|in")) {
        return false;
    }
    const struct ref piece = landmark_take(&trial, KIND_BIT(REF_TERRAIN));
    return is_building(reading_board(&trial), piece) &&
           (reading_at_stop(&trial) ||
            (reading_take(&trial, "and") &&
             reading_sees(&trial, "fire|fires|shoot|open fire|hold|stay|wait"))) &&
           !awaits_placing(&trial, command->line.order.subject) &&
           !is_held_by_enemy(trial.lexicon->view, piece);
}

/* A gun is wheeled to a place, but a battalion wheels to face it. */
static bool is_manhandled(const struct unit_command *command)
{
    const struct reading *reading = command->reading;
    const struct ref subject = command->line.order.subject;
    struct reading goal = *reading;
    struct point way;
    return tokens_match(&reading->tokens[command->use.span.first], "wheel|wheels") >
               0 &&
           subject.kind == REF_UNIT &&
           unit_is_class(reading_board(reading), subject.index, CLASS_GUN) &&
           reading_take(&goal, "to|to the|up to|over to|into") &&
           !direction_take(&goal, &way) && place_starts(reading);
}

static bool read_plainly(struct unit_command *command)
{
    const enum order_kind kind = command->use.verb->kind;
    switch (kind) {
    case ORDER_HOLD:
    case ORDER_DIG_IN:
        return read_staying(command, kind);
    case ORDER_MOVE:
        return goes_indoors(command) ? read_as(command, ORDER_ENTER)
                                     : read_as(command, kind);
    case ORDER_ENTER:
        return read_entering(command);
    case ORDER_FACE:
        return read_as(command, is_manhandled(command) ? ORDER_MOVE : kind);
    case ORDER_WITHDRAW:
        return read_withdrawing(command);
    default:
        return read_as(command, kind);
    }
}

bool idiom_read(struct reading *reading, struct verb_use use, struct ref subject,
                int32_t start)
{
    const struct typed_verb *verb = use.verb;
    struct unit_command command = {
        reading, use, {.kind = LINE_ORDER, .order = {.subject = subject}}, start};
    reading->mover = subject;
    reading->drift = way_of_verb(reading, verb);
    switch (verb->sense) {
    case SENSE_CANCEL:
        command.line.kind = LINE_UNIT_CANCEL;
        return read_as(&command, verb->kind);
    case SENSE_TAKING:
        return read_taking(&command);
    case SENSE_HIDING:
        return read_lying_low(&command);
    case SENSE_ATTACKING:
        return read_attacking(&command);
    case SENSE_FOLLOWING:
        return read_following(&command);
    default:
        return read_plainly(&command);
    }
}
