#include "parser/orders/frame/clause.h"

#include "parser/stored/canonical.h"
#include "rules/weapons/smoke.h"

enum deed_kind clause_kind(const struct clause *clause)
{
    const bool is_sent = clause->object || clause->way || clause->road;
    if (clause->deed.kind > DEED_LIGHT) {
        return clause->deed.kind;
    }
    return clause->aims        ? DEED_AIMING
           : is_sent           ? DEED_GOING
           : clause->is_hasty  ? DEED_GOING
           : clause->formation ? DEED_STANDING
                               : DEED_NONE;
}

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

static void add_order(struct text *text, const struct clause *clause, const char *verb,
                      const char *details)
{
    text_addf(text, "%s%s %s %s", text->length > 0 ? ", " : "", or_nothing(clause->who),
              verb, or_nothing(details));
}

/* Whether any of the units has an order this turn, or a move still to finish. */
static bool is_busy(const struct reading *reading, struct party party)
{
    const struct secrets *secrets = &reading->lexicon->view->game.secrets;
    for (int32_t i = 0; i < party.count; i++) {
        const struct ref ref = party.members[i];
        if (ref.kind != REF_UNIT || reading->lexicon->addressed[ref.index] ||
            secrets->units[ref.index].journey.places.count > 0) {
            return true;
        }
    }
    return party.count == 0;
}

/* Whether any of the units is far enough from the enemy for a force march. */
static bool could_march(const struct reading *reading, struct party party)
{
    const struct board *board = reading_board(reading);
    const struct party foes = reading->lexicon->groups.enemy[GROUP_EVERYONE];
    for (int32_t i = 0; i < party.count; i++) {
        struct point at;
        bool is_clear = true;
        const bool is_placed =
            lexicon_position(reading->lexicon, party.members[i], &at);
        for (int32_t k = 0; is_placed && is_clear && k < foes.count; k++) {
            is_clear = !within(at, board->units[foes.members[k].index].at,
                               board_numbers(board)->force_march_clearance);
        }
        if (is_clear) {
            return true;
        }
    }
    return party.count == 0;
}

static enum certainty write_move(const struct reading *reading,
                                 const struct clause *clause, struct text *text)
{
    const struct deed *deed = &clause->deed;
    const bool has_verb = deed->kind > DEED_LIGHT;
    const bool runs = clause->is_hasty && (!has_verb || deed->order == ORDER_MOVE ||
                                           deed->order == ORDER_WITHDRAW);
    const char *way = clause->is_flank ? NULL : clause->way;
    if (way && clause->object && !clause->is_distance && !clause->is_fixed) {
        return UNLIKELY; /* two directions */
    }
    if (clause->object && !clause->is_distance) {
        way = NULL; /* "north to the Bridge" */
    } else if (!way && !clause->road) {
        way = deed->sense == SENSE_BACKWARD                      ? "back"
              : deed->sense == SENSE_FORWARD || clause->is_short ? "forward"
                                                                 : NULL;
    }
    const bool is_vague = clause->is_short && !clause->object;
    add_order(text, clause,
              runs       ? "run"
              : has_verb ? deed->verb
                         : "move",
              string_format(reading->arena, "%s %s %s%s %s", or_nothing(clause->road),
                            or_nothing(way), clause->aims ? "towards " : "",
                            is_vague ? "half move" : or_nothing(clause->object),
                            or_nothing(clause->side)));
    /* A bare place corrects an order of any kind. */
    const bool is_unclear =
        !has_verb && ((clause->object && !clause->is_goal && deed->kind == DEED_NONE &&
                       !clause->is_hasty) ||
                      (clause->is_correction && is_busy(reading, clause->party)));
    const bool may_assault =
        deed->kind == DEED_RUSHING && clause->is_building && !clause->is_goal;
    /* "Repair to the Bridge" is a move, and "repair the Bridge" is not. */
    const bool is_pathless = has_verb && string_equals(deed->verb, "head") &&
                             clause->object && !clause->is_goal;
    return (clause->may_march && runs && could_march(reading, clause->party)) ||
                   is_vague || is_unclear || may_assault || is_pathless ||
                   clause->aims || (clause->is_flank && !clause->object)
               ? LIKELY
               : SURE;
}

static enum certainty write_attack(const struct reading *reading,
                                   const struct clause *clause, struct text *text)
{
    const struct deed *deed = &clause->deed;
    const bool has_verb = deed->kind > DEED_LIGHT;
    const bool closes = has_verb && order_slot(deed->order) != SLOT_FIRE;
    const char *object = clause->object                          ? clause->object
                         : has_verb && deed->order == ORDER_FACE ? clause->way
                                                                 : NULL;
    add_order(text, clause,
              deed->kind == DEED_RUSHING ? "assault"
              : has_verb                 ? deed->verb
                                         : "engage",
              string_format(reading->arena, "%s %s", or_nothing(object),
                            or_nothing(clause->side)));
    const bool has_more = clause->road || clause->is_short ||
                          (clause->is_hasty && !closes) ||
                          (clause->way && object != clause->way);
    return (has_verb || (clause->is_goal && deed->kind == DEED_NONE)) && !has_more
               ? SURE
               : LIKELY;
}

/* "Charge up the road to the Bridge" attacks nothing. */
static bool only_hurries(const struct clause *clause)
{
    return order_slot(clause->deed.order) == SLOT_ASSAULT &&
           clause->deed.sense != SENSE_ATTACKING && !clause->aims &&
           !clause->is_building && clause->object && clause->is_goal &&
           !clause->is_passage;
}

/* Without overwatch, all that a unit can do about a place is to look at it. */
static enum certainty write_watch(const struct reading *reading,
                                  const struct clause *clause, struct text *text)
{
    const bool may_watch =
        mission_switched_on(reading_board(reading), SWITCH_OVERWATCH);
    const char *object = clause->object ? clause->object : clause->road;
    if (clause->awaits_any) {
        add_order(text, clause,
                  may_watch && clause->awaits_move ? "overwatch" : "fire at will",
                  NULL);
        return SURE;
    }
    if (may_watch) {
        const char *view = object ? object : clause->way;
        add_order(text, clause, view ? "overwatch covering" : "overwatch", view);
        return view ? SURE : LIKELY;
    }
    add_order(text, clause, "face", object);
    return clause->is_fixed || clause->road || clause->aims ? LIKELY : UNLIKELY;
}

static enum certainty write_stand(const struct clause *clause, struct text *text)
{
    const struct deed *deed = &clause->deed;
    const bool has_gone =
        clause->before == DEED_GOING || clause->before == DEED_RUSHING;
    /* A unit that has arrived stays anyway. */
    const bool stays =
        deed->order == ORDER_HOLD && has_gone && !clause->is_named && !clause->object;
    if (deed->order == ORDER_DIG_IN && has_gone && !clause->is_named) {
        text_addf(text, " and %s %s", deed->verb, or_nothing(clause->object));
    } else if (deed->kind > DEED_LIGHT && !stays) {
        add_order(text, clause, deed->verb, clause->object);
    } else if (deed->sense == SENSE_HIDING) {
        add_order(text, clause, "hold fire", NULL);
    }
    return clause->way || clause->road || clause->side || clause->is_hasty ? LIKELY
                                                                           : SURE;
}

/* The name of the seat's only unit with smoke; or NULL. */
static const char *lone_smoker(const struct reading *reading)
{
    const struct party own = reading->lexicon->groups.own[GROUP_EVERYONE];
    struct party able = {0};
    for (int32_t i = 0; i < own.count; i++) {
        if (smoke_refusal(reading_board(reading), own.members[i].index).reason ==
            REASON_NONE) {
            party_add(reading->arena, &able, own.members[i]);
        }
    }
    return able.count == 1
               ? canonical_ref(reading->arena, reading_scenario(reading), *able.members)
               : NULL;
}

enum certainty clause_write(const struct reading *reading, const struct clause *clause,
                            struct text *text)
{
    if (!clause->who && reading->party.count == 0 && clause->object &&
        clause->deed.order == ORDER_SMOKE) {
        const struct clause smoking = {.who = lone_smoker(reading)};
        add_order(text, &smoking, "smoke", clause->object);
        return smoking.who ? SURE : UNLIKELY;
    }
    const bool is_sent =
        clause_kind(clause) == DEED_GOING || clause_kind(clause) == DEED_RUSHING;
    if ((!clause->who && (reading->party.count == 0 ||
                          !(clause->object || clause->deed.sense == SENSE_MILITARY))) ||
        (clause->has_origin && !(is_sent && clause->object))) {
        return UNLIKELY;
    }
    if (clause->formation) {
        add_order(text, clause, "form", clause->formation);
    }
    switch (clause_kind(clause)) {
    case DEED_RUSHING:
        return clause->aims ? write_attack(reading, clause, text)
                            : write_move(reading, clause, text);
    case DEED_GOING:
        return write_move(reading, clause, text);
    case DEED_AIMING:
        if (only_hurries(clause)) {
            struct clause running = *clause;
            running.deed =
                (struct deed){.kind = DEED_GOING, .verb = "run", .order = ORDER_RUN};
            return write_move(reading, &running, text);
        }
        return write_attack(reading, clause, text);
    case DEED_WATCHING:
        return write_watch(reading, clause, text);
    case DEED_JOINING:
    case DEED_STANDING:
        return write_stand(clause, text);
    case DEED_NOTHING:
        /* To hold is to do nothing, unless it drops an order. */
        add_order(text, clause, "hold", NULL);
        return clause->object || is_busy(reading, clause->party) ? UNLIKELY : SURE;
    default:
        return UNLIKELY;
    }
}
