/* The numbers, reasons, rolls and events of fire, morale and close combat. */
#ifndef RULES_VOCABULARY_COMBAT_H
#define RULES_VOCABULARY_COMBAT_H

/* clang-format off */
#define COMBAT_NUMBERS(X) \
    X(pinning_hits, "pinning-hits", NUMBER_COUNT, 5, 1, 100)

#define COMBAT_REASONS(X) \
    X(OUT_OF_RANGE, "out-of-range") \
    X(OUT_OF_SIGHT, "out-of-sight")

#define COMBAT_ROLLS(X) \
    X(TO_HIT, "to-hit")

#define COMBAT_EVENTS(X) \
    X(FIRE, "fire", HAS(unit) | HAS(target) | HAS(from) | HAS(to) | HAS(dice) | HAS(hits) | HAS(kills)) \
    X(DEFENSIVE_FIRE, "defensive-fire", HAS(unit) | HAS(target) | HAS(from) | HAS(to) | HAS(dice) | HAS(hits) | HAS(kills)) \
    X(ASSAULT, "assault", HAS(unit) | HAS(target) | HAS(from) | HAS(to)) \
    X(MELEE, "melee", HAS(unit) | HAS(target) | HAS(from) | HAS(to) | HAS(attacker_value) | HAS(defender_value) | HAS(differential)) \
    X(CHARGE, "charge", HAS(unit) | HAS(target) | HAS(from) | HAS(to) | HAS(attacker_dice) | HAS(defender_dice) | HAS(outcome))
/* clang-format on */

#endif
