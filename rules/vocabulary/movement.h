/* The numbers, reasons, rolls and events of the table and of moving. The columns are
 * explained in rulebook.h, reason.h, dice.h and event.h. */
#ifndef RULES_VOCABULARY_MOVEMENT_H
#define RULES_VOCABULARY_MOVEMENT_H

/* clang-format off */
#define MOVEMENT_NUMBERS(X) \
    X(force_march_multiple, "force-march-multiple", NUMBER_COUNT, 2, 1, 10) \
    X(road_march_multiple, "road-march-multiple", NUMBER_COUNT, 3, 1, 10) \
    X(force_march_clearance, "force-march-clearance", NUMBER_LENGTH, 24 * INCH, 0, 240 * INCH) \
    X(force_march_halt, "force-march-halt", NUMBER_LENGTH, 12 * INCH, 0, 240 * INCH)

#define MOVEMENT_REASONS(X) \
    X(OFF_TABLE, "off-table") \
    X(NOT_YOURS, "not-yours") \
    X(NOT_ON_TABLE, "not-on-table") \
    X(WRONG_RULEBOOK, "wrong-rulebook") \
    X(PINNED, "pinned") \
    X(FALLING_BACK, "falling-back")

#define MOVEMENT_ROLLS(X) \
    X(SKILL_CHECK, "skill-check") \
    X(RUN, "run")

#define MOVEMENT_EVENTS(X) \
    X(MOVE, "move", HAS(unit) | HAS(from) | HAS(to) | HAS(path) | HAS(distance) | HAS(reason)) \
    X(ORDER_FAILED, "order-failed", HAS(unit) | HAS(target) | HAS(reason) | HAS(distance) | HAS(limit))
/* clang-format on */

#endif
