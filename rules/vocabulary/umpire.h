/* The reasons and events of take-backs and of the host's rulings. */
#ifndef RULES_VOCABULARY_UMPIRE_H
#define RULES_VOCABULARY_UMPIRE_H

/* clang-format off */
#define UMPIRE_REASONS(X) \
    X(WITH_ANSWER, "with-answer") \
    X(AMONG_SECRETS, "among-secrets") \
    X(GIVEN, "given") \
    X(TAKEN_AWAY, "taken-away") \
    X(RULED_WON, "ruled-won") \
    X(RULED_DRAWN, "ruled-drawn")

#define UMPIRE_EVENTS(X) \
    X(TAKE_BACK, "take-back", HAS(side) | HAS(count) | HAS(outcome)) \
    X(RULING, "ruling", HAS(words) | HAS(outcome)) \
    X(RULED_MOVE, "ruled-move", HAS(unit) | HAS(at)) \
    X(RULED_LOSS, "ruled-loss", HAS(unit) | HAS(stands)) \
    X(RULED_RETURN, "ruled-return", HAS(unit) | HAS(stands)) \
    X(RULED_STATUS, "ruled-status", HAS(unit) | HAS(status) | HAS(outcome)) \
    X(RULED_POINTS, "ruled-points", HAS(side) | HAS(points) | HAS(outcome))
/* clang-format on */

#endif
