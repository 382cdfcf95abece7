#include "rules/view/chronicle.h"

/* A side is shown its own secret dice, unless they are thrown against the enemy's. */
static bool knows_roll(const struct roll *roll, int32_t knower)
{
    return roll->number > 0 ||
           (roll->side == knower && roll->purpose != ROLL_ADVICE &&
            roll->purpose != ROLL_LOST_PLATOON && roll->purpose != ROLL_TREASURE);
}

/* What a roll needed gives away the quality of the troops that set the number. */
static bool knows_need(const struct roll *roll, int32_t knower)
{
    switch (roll->purpose) {
    case ROLL_TO_HIT:
        return roll->side == NONE || knower == other_side(roll->side);
    case ROLL_SKILL_CHECK:
    case ROLL_IN_SIGHT:
    case ROLL_CHARGE:
        return knower == roll->side;
    default:
        return true;
    }
}

void chronicle_read(struct arena *arena, const struct resolution *resolution,
                    int32_t knower, struct view *view)
{
    const struct chronicle chronicle = resolution->chronicles[knower];
    view->events = (struct event_list){
        ARENA_ARRAY(arena, struct event, chronicle.count), chronicle.count};
    view->rolls = (struct roll_list){0};
    for (int32_t i = 0; i < chronicle.count; i++) {
        const struct chronicle_entry entry = chronicle.entries[i];
        struct event *event = &view->events.items[i];
        *event = entry.event == NONE ? *entry.version
                                     : resolution->events.items[entry.event];
        event->audience = entry.is_private ? knower : NONE;
        const int32_t first = view->rolls.count;
        for (int32_t n = 0; n < event->roll_count; n++) {
            struct roll roll = resolution->all_rolls.items[event->first_roll + n];
            if (!knows_need(&roll, knower)) {
                roll.hope = HOPE_NOTHING;
                roll.need = 0;
            }
            if (knows_roll(&roll, knower)) {
                *ARENA_PUSH(arena, view->rolls.items, view->rolls.count) = roll;
            }
        }
        event->first_roll = first;
        event->roll_count = view->rolls.count - first;
    }
}
