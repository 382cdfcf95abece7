/* The numbers, reasons, rolls and events of set-up, hidden units, reserves and winning.
 */
#ifndef RULES_VOCABULARY_MISSIONS_H
#define RULES_VOCABULARY_MISSIONS_H

/* clang-format off */
#define MISSION_NUMBERS(X) \
    X(objective_reach, "objective-reach", NUMBER_LENGTH, 4 * INCH, 0, 240 * INCH)

#define MISSION_REASONS(X) \
    X(RESIGNED, "resigned") \
    X(ENDED_BY_HOST, "ended-by-host")

#define MISSION_ROLLS(X) \
    X(SPOT, "spot")

#define MISSION_EVENTS(X) \
    X(SPOT, "spot", HAS(unit) | HAS(target) | HAS(from) | HAS(to) | HAS(range) | HAS(distance) | HAS(found)) \
    X(FORTUNE, "fortune", HAS(objective) | HAS(at) | HAS(outcome)) \
    X(GAME_OVER, "game-over", HAS(side) | HAS(outcome))
/* clang-format on */

#endif
