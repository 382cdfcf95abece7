/* The numbers, reasons, rolls and events of the table and of moving. The columns are
 * explained in rulebook.h, reason.h, dice.h and event.h. */
#ifndef RULES_VOCABULARY_MOVEMENT_H
#define RULES_VOCABULARY_MOVEMENT_H

/* clang-format off */
#define MOVEMENT_NUMBERS(X) \
    X(keep_off, "keep-off", NUMBER_LENGTH, 2 * INCH, INCH, 24 * INCH) \
    X(woods_sight, "woods-sight", NUMBER_LENGTH, 4 * INCH, 0, 240 * INCH) \
    X(marker_move, "marker-move", NUMBER_LENGTH, 6 * INCH, 0, 240 * INCH) \
    X(wall_reach, "wall-reach", NUMBER_LENGTH, 3 * INCH / 2, 0, 24 * INCH) \
    X(force_march_multiple, "force-march-multiple", NUMBER_COUNT, 2, 1, 10) \
    X(road_march_multiple, "road-march-multiple", NUMBER_COUNT, 3, 1, 10) \
    X(force_march_clearance, "force-march-clearance", NUMBER_LENGTH, 24 * INCH, 0, 240 * INCH) \
    X(force_march_halt, "force-march-halt", NUMBER_LENGTH, 12 * INCH, 0, 240 * INCH)

#define MOVEMENT_REASONS(X) \
    X(OFF_TABLE, "off-table") \
    X(NOT_YOURS, "not-yours") \
    X(NOT_YOUR_TURN, "not-your-turn") \
    X(NOT_ON_TABLE, "not-on-table") \
    X(NOT_UNDERSTOOD, "not-understood") \
    X(ORDERED_TWICE, "ordered-twice") \
    X(WRONG_RULEBOOK, "wrong-rulebook") \
    X(PINNED, "pinned") \
    X(FALLING_BACK, "falling-back") \
    X(IMPASSABLE, "impassable") \
    X(DIFFICULT_GROUND, "difficult-ground") \
    X(ENEMY_NEAR, "enemy-near") \
    X(MARKER_NEAR, "marker-near") \
    X(OCCUPIED, "occupied") \
    X(NO_ROOM, "no-room") \
    X(OUT_OF_BOUNDS, "out-of-bounds") \
    X(LEFT_TABLE, "left-table") \
    X(ROAD_ENDS, "road-ends") \
    X(NO_ROAD, "no-road") \
    X(NO_WAY, "no-way") \
    X(TOO_MUCH_ROAD, "too-much-road") \
    X(BLOCKED_LATER, "blocked-later") \
    X(HELD_BY_WIRE, "held-by-wire") \
    X(HELD_BY_CLIFF, "held-by-cliff") \
    X(CHECK_AHEAD, "check-ahead") \
    X(MINES_AHEAD, "mines-ahead") \
    X(CANNOT_MOVE, "cannot-move") \
    X(MARCH_ENEMY_NEAR, "march-enemy-near") \
    X(MARCH_FLYER, "march-flyer") \
    X(MARCH_PILLBOX, "march-pillbox") \
    X(MARCH_FROM_DIFFICULT, "march-from-difficult") \
    X(MARKER_ONLY_MOVES, "marker-only-moves") \
    X(MARKER_INDOORS, "marker-indoors") \
    X(IS_RUNNING, "is-running") \
    X(IS_MARCHING, "is-marching") \
    X(IS_DIGGING, "is-digging") \
    X(HAS_MOVED, "has-moved") \
    X(CANNOT_DIG, "cannot-dig") \
    X(ALREADY_DUG_IN, "already-dug-in") \
    X(IS_MOUNTED, "is-mounted") \
    X(NOT_MOUNTED, "not-mounted") \
    X(NOT_INFANTRY, "not-infantry") \
    X(NOT_A_TRANSPORT, "not-a-transport") \
    X(TRANSPORT_FULL, "transport-full") \
    X(CANNOT_TOW, "cannot-tow") \
    X(CANNOT_RIDE, "cannot-ride") \
    X(TOWED, "towed") \
    X(TRANSPORT_TOO_FAR, "transport-too-far") \
    X(RAN, "ran") \
    X(FORCE_MARCHED, "force-marched") \
    X(ROAD_MARCHED, "road-marched") \
    X(STOOD_STILL, "stood-still") \
    X(DUG_IN, "dug-in") \
    X(CROSSED_WIRE, "crossed-wire") \
    X(PARTED_BY_WIRE, "parted-by-wire") \
    X(CLIMBED_CLIFF, "climbed-cliff") \
    X(IN_LINE, "in-line") \
    X(IN_COLUMN, "in-column") \
    X(IN_SQUARE, "in-square") \
    X(IN_BLOCK, "in-block")

#define MOVEMENT_ROLLS(X) \
    X(SKILL_CHECK, "skill-check") \
    X(RUN, "run") \
    X(MARKER_MOVE, "marker-move")

#define VERDICT_FIELDS (HAS(reason) | HAS(target) | HAS(distance) | HAS(limit) | HAS(count) | HAS(at))

#define MOVEMENT_EVENTS(X) \
    X(MOVE, "move", HAS(unit) | HAS(from) | HAS(to) | HAS(path) | HAS(distance) | HAS(outcome) | HAS(reason) | HAS(target) | HAS(limit)) \
    X(MOVE_GOES_ON, "move-goes-on", HAS(unit) | HAS(to)) \
    X(STRAGGLING, "straggling", HAS(unit)) \
    X(MOVE_WAITS, "move-waits", HAS(unit) | VERDICT_FIELDS) \
    X(MARCH_SLOWED, "march-slowed", HAS(unit) | VERDICT_FIELDS) \
    X(RUN, "run", HAS(unit) | HAS(distance)) \
    X(MARKER_PACE, "marker-pace", HAS(unit) | HAS(distance)) \
    X(OBSTACLE, "obstacle", HAS(unit) | HAS(terrain) | HAS(need) | HAS(passed) | HAS(outcome)) \
    X(DIG_IN, "dig-in", HAS(unit) | HAS(at) | HAS(need) | HAS(passed) | HAS(outcome)) \
    X(GONE_TO_GROUND, "gone-to-ground", HAS(unit) | HAS(at)) \
    X(FORM, "form", HAS(unit) | HAS(outcome)) \
    X(MOUNT, "mount", HAS(outcome) | HAS(unit) | HAS(target) | HAS(at)) \
    X(DISMOUNT, "dismount", HAS(outcome) | HAS(unit) | HAS(target) | HAS(at)) \
    X(ELSE_FAILED, "else-failed", HAS(unit) | VERDICT_FIELDS) \
    X(ORDER_FAILED, "order-failed", HAS(unit) | VERDICT_FIELDS)
/* clang-format on */

#endif
