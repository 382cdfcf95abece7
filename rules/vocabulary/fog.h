/* The numbers, reasons and events of double-blind games. */
#ifndef RULES_VOCABULARY_FOG_H
#define RULES_VOCABULARY_FOG_H

/* clang-format off */
#define FOG_NUMBERS(X) \
    X(spotting_dice, "spotting-dice", NUMBER_COUNT, 2, 1, 10) \
    X(recce_spotting_dice, "recce-spotting-dice", NUMBER_COUNT, 3, 1, 10) \
    X(concealed_step, "concealed-step", NUMBER_LENGTH, 2 * INCH, 0, 24 * INCH) \
    X(hiding_step, "hiding-step", NUMBER_LENGTH, INCH, 0, 24 * INCH) \
    X(earshot, "earshot", NUMBER_LENGTH, 3 * INCH, 0, 24 * INCH) \
    X(contact_range, "contact-range", NUMBER_LENGTH, 24 * INCH, 0, 240 * INCH) \
    X(shell_radius, "shell-radius", NUMBER_LENGTH, 3 * INCH, INCH, 24 * INCH) \
    X(blind_fire_penalty, "blind-fire-penalty", NUMBER_COUNT, 1, 0, 5)

#define FOG_REASONS(X) \
    X(NOT_DOUBLE_BLIND, "not-double-blind") \
    X(NOT_IN_VIEW, "not-in-view") \
    X(NOBODY_SEEN_INSIDE, "nobody-seen-inside") \
    X(NOT_INDIRECT, "not-indirect") \
    X(PLACE_OUT_OF_RANGE, "place-out-of-range") \
    X(PLACE_TOO_CLOSE, "place-too-close") \
    X(MADE_CONTACT, "made-contact") \
    X(NEW_CONTACT, "new-contact") \
    X(NEW_MIXED_CONTACT, "new-mixed-contact") \
    X(SEEN_AGAIN, "seen-again") \
    X(MORE_SEEN, "more-seen") \
    X(CAME_INTO_VIEW, "came-into-view") \
    X(WENT_OUT_OF_VIEW, "went-out-of-view") \
    X(CROSSED_VIEW, "crossed-view") \
    X(SEEN_DESTROYED, "seen-destroyed")

#define FOG_EVENTS(X) \
    X(SIGHTED, "sighted", HAS(unit) | HAS(target) | HAS(at) | HAS(stands) | HAS(count) | HAS(stand_type) | HAS(outcome)) \
    X(SEEN_MOVING, "seen-moving", HAS(unit) | HAS(from) | HAS(to) | HAS(path) | HAS(stands) | HAS(outcome)) \
    X(LOST_SIGHT, "lost-sight", HAS(unit) | HAS(at) | HAS(outcome)) \
    X(SEEN_HIT, "seen-hit", HAS(unit) | HAS(at) | HAS(kills) | HAS(stands) | HAS(outcome)) \
    X(SMOKE_SEEN, "smoke-seen", HAS(at)) \
    X(WORKS_SEEN, "works-seen", HAS(terrain) | HAS(at)) \
    X(SHELLING, "shelling", HAS(unit) | HAS(from) | HAS(to)) \
    X(PRESSED_HOME, "pressed-home", HAS(unit) | HAS(target))
/* clang-format on */

#endif
