#include "rules/combat/volley.h"

#include "rules/base/limits.h"
#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"
#include "rules/turn/contacts.h"

/* One weapon of one stand. */
struct shot {
    int32_t stand;
    const struct stand_type *weapon;
    int32_t mark;
    int32_t hits;
    bool unseen; /* by the stand itself */
};

static int32_t aim(const struct board *board, const struct volley *volley,
                   const struct shot *shot)
{
    struct field_of_fire field = field_of(board, shot->stand, shot->weapon);
    if (volley->place != NULL) {
        const int32_t mark = unit_nearest_stand(board, volley->target, *volley->place);
        return mark != NONE && field.indirect &&
                       field_reaches(&field, *volley->place) &&
                       within(board->stands[mark].at, *volley->place,
                              board_numbers(board)->shell_radius)
                   ? mark
                   : NONE;
    }
    field.most = volley->range > 0 ? lesser(volley->range, field.most) : field.most;
    field.indirect &= volley->indirect;
    return field_mark(board, &field, volley->target);
}

/* False if that weapon has no mark. A second one is not wasted on armour too thick. */
static bool shot_find(const struct board *board, const struct volley *volley,
                      int32_t stand, int32_t which, struct shot *shot)
{
    const struct stand_type *weapon = stand_weapon(board, stand, which);
    if (weapon == NULL) {
        return false;
    }
    *shot = (struct shot){.stand = stand, .weapon = weapon};
    shot->mark = aim(board, volley, shot);
    if (shot->mark == NONE) {
        return false;
    }
    const struct point from = board->stands[stand].at;
    shot->unseen =
        volley->place != NULL ||
        ((weapon->traits & TRAIT_INDIRECT) != 0 && !stand_is_flyer(board, stand) &&
         !sight_from_stand(board, shot->mark, from));
    return which == 0 ||
           stand_type_of(board, &board->stands[shot->mark])->armour == 0 ||
           armour_can_fail(armour_toward(board, shot->mark, from), weapon->anti_tank);
}

bool volley_bears(const struct board *board, const struct volley *volley)
{
    struct shot shot;
    FOR_EACH_STAND (stand, board, volley->firer) {
        for (int32_t which = 0; which < STAND_WEAPONS; which++) {
            if (shot_find(board, volley, stand, which, &shot)) {
                return true;
            }
        }
    }
    return false;
}

static int32_t hit_need(const struct board *board, int32_t stand, int32_t mark)
{
    const struct numbers *numbers = board_numbers(board);
    const int32_t by_skill[] = {[SKILL_CONSCRIPT] = numbers->hit_conscript,
                                [SKILL_TRAINED] = numbers->hit_trained,
                                [SKILL_VETERAN] = numbers->hit_veteran};
    const struct stand *victim = &board->stands[mark];
    int32_t need = by_skill[board->units[victim->unit].profile->skill];
    need += !stand_is_flyer(board, mark) && ground_conceals(board, victim->at);
    need += unit_is(board, victim->unit, STATUS_GONE_TO_GROUND);
    need += !within(board->stands[stand].at, victim->at, numbers->long_range);
    return need;
}

static bool is_hampered(const struct board *board, const struct volley *volley)
{
    return volley->hurried ||
           unit_is(board, volley->firer, STATUS_PINNED | STATUS_DISORDERED);
}

/* A hampered weapon throws one die, or shoots worse if it has only one. */
static int32_t shot_need(const struct board *board, const struct volley *volley,
                         const struct shot *shot)
{
    return hit_need(board, shot->stand, shot->mark) +
           (shot->unseen ? board_numbers(board)->indirect_penalty : 0) +
           (volley->place != NULL ? board_numbers(board)->blind_fire_penalty : 0) +
           (is_hampered(board, volley) && shot->weapon->rate == 1);
}

int32_t volley_need(const struct board *board, const struct volley *volley)
{
    int32_t least = 0;
    struct shot shot;
    FOR_EACH_STAND (stand, board, volley->firer) {
        for (int32_t which = 0; which < STAND_WEAPONS; which++) {
            if (shot_find(board, volley, stand, which, &shot)) {
                const int32_t need = shot_need(board, volley, &shot);
                least = least == 0 ? need : lesser(least, need);
            }
        }
    }
    return least;
}

static bool roll_to_hit(struct turn *turn, int32_t firer, int32_t need)
{
    if (!turn_test(turn, ROLL_TO_HIT, firer, lesser(need, 6))) {
        return false;
    }
    return need <= 6 || turn_test(turn, ROLL_HARD_SHOT, firer,
                                  board_numbers(turn->board)->hit_past_six);
}

static void shoot(struct turn *turn, const struct volley *volley, struct shot *shot,
                  struct harm *harm)
{
    const struct board *board = turn->board;
    int32_t dice = is_hampered(board, volley) ? 1 : shot->weapon->rate;
    const int32_t need = shot_need(board, volley, shot);
    if (combat_of(board)->storms_buildings &&
        board->units[volley->firer].garrison != NONE) {
        dice = 1;
    }
    for (int32_t i = 0; i < dice; i++) {
        shot->hits += roll_to_hit(turn, volley->firer, need);
    }
    harm->dice += dice;
    harm->hits += shot->hits;
}

static void land_hits(struct turn *turn, const struct volley *volley, struct shot shot,
                      struct harm *harm)
{
    const struct board *board = turn->board;
    const struct weapon weapon = {.anti_tank = shot.weapon->anti_tank,
                                  .firepower = shot.weapon->firepower,
                                  .from = board->stands[shot.stand].at};
    for (int32_t i = 0; i < shot.hits; i++) {
        if (board->stands[shot.mark].men == 0) {
            shot.mark = aim(board, volley, &shot);
        }
        if (shot.mark == NONE) {
            return;
        }
        losses_hit(turn, volley->firer, shot.mark, &weapon, harm);
    }
}

/* Says what the dice will not: who sees for the firer, and that it has a flank. */
static void tell_advantages(struct turn *turn, const struct volley *volley,
                            const struct shot *shots, int32_t count)
{
    const struct board *board = turn->board;
    const struct stand *unseen = NULL;
    bool flanks = false;
    for (int32_t i = 0; i < count; i++) {
        const struct stand *mark = &board->stands[shots[i].mark];
        unseen = shots[i].unseen ? mark : unseen;
        flanks |=
            armour_toward(board, shots[i].mark, board->stands[shots[i].stand].at) <
            stand_type_of(board, mark)->armour;
    }
    const int32_t side = board->units[volley->firer].side;
    const int32_t observer =
        unseen == NULL ? NONE : observer_of(board, side, unseen->at);
    if (observer != NONE && observer != volley->firer) {
        turn_tell(turn, (struct event){.kind = EVENT_OBSERVE,
                                       .unit = unit_ref(observer),
                                       .target = unit_ref(volley->firer)});
    }
    if (flanks) {
        turn_tell(turn, (struct event){.kind = EVENT_FLANK,
                                       .unit = unit_ref(volley->firer),
                                       .target = unit_ref(volley->target)});
    }
}

/* Those who fire and those they fire at see each other, unless any fire is indirect. */
static bool show_volley(struct turn *turn, const struct volley *volley,
                        const struct shot *shots, int32_t count)
{
    int32_t firers[LIMIT_UNIT_STANDS * STAND_WEAPONS];
    int32_t marks[LIMIT_UNIT_STANDS * STAND_WEAPONS];
    bool is_direct = true;
    for (int32_t i = 0; i < count; i++) {
        firers[i] = shots[i].stand;
        marks[i] = shots[i].mark;
        is_direct &= !shots[i].unseen;
    }
    contacts_give_away(turn, volley->firer);
    if (is_direct) {
        contacts_show(turn, turn->board->units[volley->target].side,
                      (struct index_list){firers, count});
        contacts_show(turn, KNOWER_PUBLIC, (struct index_list){firers, count});
        contacts_show(turn, KNOWER_PUBLIC, (struct index_list){marks, count});
    }
    return is_direct;
}

struct harm volley_roll(struct turn *turn, const struct volley *volley)
{
    const struct board *board = turn->board;
    struct harm harm = {0};
    struct shot shots[LIMIT_UNIT_STANDS * STAND_WEAPONS];
    int32_t count = 0;
    FOR_EACH_STAND (stand, board, volley->firer) {
        for (int32_t which = 0; which < STAND_WEAPONS; which++) {
            count += shot_find(board, volley, stand, which, &shots[count]);
        }
    }
    if (turn->vigil != NULL && count > 0) {
        harm.from = board->stands[shots[0].stand].at;
        harm.to = board->stands[shots[0].mark].at;
        turn_roll_openly(turn, show_volley(turn, volley, shots, count));
    }
    if (volley->place == NULL) {
        tell_advantages(turn, volley, shots, count);
    }
    for (int32_t i = 0; i < count; i++) {
        shoot(turn, volley, &shots[i], &harm);
    }
    for (int32_t i = 0; i < count; i++) {
        land_hits(turn, volley, shots[i], &harm);
    }
    turn_roll_openly(turn, false);
    return harm;
}

void volley_settle(struct turn *turn, const struct volley *volley,
                   const struct harm *harm, struct point to)
{
    if (harm->dice == 0) {
        return;
    }
    losses_tell(turn,
                (struct event){.kind = volley->kind,
                               .unit = unit_ref(volley->firer),
                               .target = unit_ref(volley->target),
                               .from = turn->vigil != NULL
                                           ? harm->from
                                           : turn->board->units[volley->firer].at,
                               .to = turn->vigil != NULL ? harm->to : to},
                harm);
    losses_settle(turn, volley->target, harm, REASON_WIPED_OUT);
}

struct harm volley_fire(struct turn *turn, const struct volley *volley)
{
    const struct point to = turn->board->units[volley->target].at;
    const struct harm harm = volley_roll(turn, volley);
    volley_settle(turn, volley, &harm, to);
    return harm;
}

static void bombard_unit(struct turn *turn, int32_t unit, struct box area)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    const struct weapon howitzers = {.anti_tank = numbers->howitzer_anti_tank,
                                     .firepower = numbers->howitzer_firepower,
                                     .from_above = true};
    const struct roll to_hit = {.purpose = ROLL_TO_HIT,
                                .unit = unit_ref(unit),
                                .side = NONE,
                                .hope = HOPE_AT_LEAST,
                                .need = numbers->howitzer_hit};
    const struct event event = {
        .kind = EVENT_BOMBARDMENT, .unit = unit_ref(unit), .at = board->units[unit].at};
    struct harm harm = {0};
    FOR_EACH_STAND (stand, board, unit) {
        if (!box_contains(area, board->stands[stand].at)) {
            continue;
        }
        harm.dice++;
        if (turn_roll(turn, STREAM_OPEN, to_hit) >= to_hit.need) {
            harm.hits++;
            losses_hit(turn, NONE, stand, &howitzers, &harm);
        }
    }
    turn->board->units[unit].mission.shelled = harm.kills > 0;
    if (harm.dice > 0) {
        losses_tell(turn, event, &harm);
        losses_settle(turn, unit, &harm, REASON_WIPED_OUT);
        losses_count_hits(turn, unit, harm.hits);
    }
}

void volley_bombard(struct turn *turn, struct box area)
{
    /* Chosen first: passengers who bail out have had their share already. */
    const int32_t count = turn->board->unit_count;
    bool *exposed = ARENA_ARRAY(turn->arena, bool, count);
    for (int32_t unit = 0; unit < count; unit++) {
        exposed[unit] = unit_on_table(turn->board, unit);
    }
    for (int32_t unit = 0; unit < count; unit++) {
        if (exposed[unit]) {
            bombard_unit(turn, unit, area);
        }
    }
}
