/* The numbers, reasons, rolls and events of fire, morale and close combat. */
#ifndef RULES_VOCABULARY_COMBAT_H
#define RULES_VOCABULARY_COMBAT_H

/* clang-format off */
#define COMBAT_NUMBERS(X) \
    X(hit_conscript, "hit-conscript", NUMBER_ROLL, 2, 2, 6) \
    X(hit_trained, "hit-trained", NUMBER_ROLL, 3, 2, 6) \
    X(hit_veteran, "hit-veteran", NUMBER_ROLL, 4, 2, 6) \
    X(hit_past_six, "hit-past-six", NUMBER_ROLL, 4, 2, 6) \
    X(long_range, "long-range", NUMBER_LENGTH, 16 * INCH, 0, 240 * INCH) \
    X(save_open, "save-open", NUMBER_ROLL, 5, 2, 6) \
    X(save_cover, "save-cover", NUMBER_ROLL, 4, 2, 6) \
    X(save_fortified, "save-fortified", NUMBER_ROLL, 3, 2, 6) \
    X(pinning_hits, "pinning-hits", NUMBER_COUNT, 5, 1, 100) \
    X(leader_reach, "leader-reach", NUMBER_LENGTH, 6 * INCH, 0, 240 * INCH) \
    X(leader_bonus, "leader-bonus", NUMBER_COUNT, 1, 0, 4) \
    X(cavalry_bonus, "cavalry-bonus", NUMBER_COUNT, 1, 0, 10) \
    X(square_bonus, "square-bonus", NUMBER_COUNT, 3, 0, 10) \
    X(square_penalty, "square-penalty", NUMBER_COUNT, 1, 0, 10) \
    X(anti_tank_weapon, "anti-tank-weapon", NUMBER_COUNT, 4, 0, 100) \
    X(indirect_penalty, "indirect-penalty", NUMBER_COUNT, 1, 0, 5) \
    X(smoke_radius, "smoke-radius", NUMBER_LENGTH, 3 * INCH, INCH, 24 * INCH) \
    X(smoke_sight, "smoke-sight", NUMBER_LENGTH, 2 * INCH, 0, 24 * INCH) \
    X(howitzer_hit, "howitzer-hit", NUMBER_ROLL, 4, 2, 6) \
    X(howitzer_anti_tank, "howitzer-anti-tank", NUMBER_COUNT, 4, 0, 100) \
    X(howitzer_firepower, "howitzer-firepower", NUMBER_ROLL, 4, 2, 6) \
    X(assault_reach, "assault-reach", NUMBER_LENGTH, 4 * INCH, 2 * INCH, 24 * INCH) \
    X(assault_move, "assault-move", NUMBER_LENGTH, 4 * INCH, INCH, 24 * INCH) \
    X(strike_reach, "strike-reach", NUMBER_LENGTH, 2 * INCH, 5 * INCH / 4, 24 * INCH) \
    X(defensive_fire_reach, "defensive-fire-reach", NUMBER_LENGTH, 4 * INCH, 0, 240 * INCH) \
    X(defensive_fire_range, "defensive-fire-range", NUMBER_LENGTH, 16 * INCH, 0, 240 * INCH) \
    X(capture_reach, "capture-reach", NUMBER_LENGTH, 4 * INCH, 0, 24 * INCH) \
    X(consolidate_move, "consolidate-move", NUMBER_LENGTH, 4 * INCH, 0, 24 * INCH) \
    X(breakthrough_reach, "breakthrough-reach", NUMBER_LENGTH, 6 * INCH, 0, 24 * INCH) \
    X(wall_bonus, "wall-bonus", NUMBER_COUNT, 1, 0, 10) \
    X(garrison_multiple, "garrison-multiple", NUMBER_COUNT, 2, 1, 10) \
    X(charge_move, "charge-move", NUMBER_LENGTH, 9 * INCH, INCH, 48 * INCH) \
    X(charge_dice, "charge-dice", NUMBER_COUNT, 2, 1, 10) \
    X(outnumbering_dice, "outnumbering-dice", NUMBER_COUNT, 1, 0, 10) \
    X(disorder_dice, "disorder-dice", NUMBER_COUNT, 1, 0, 10) \
    X(in_sight_dice, "in-sight-dice", NUMBER_COUNT, 2, 1, 10) \
    X(rally_dice, "rally-dice", NUMBER_COUNT, 2, 1, 10)

#define COMBAT_REASONS(X) \
    COMBAT_CAUSES(X) COMBAT_OUTCOMES(X) ESTIMATE_OUTCOMES(X)

#define COMBAT_CAUSES(X) \
    X(OUT_OF_RANGE, "out-of-range") \
    X(OUT_OF_SIGHT, "out-of-sight") \
    X(TOO_CLOSE, "too-close") \
    X(NO_SMOKE, "no-smoke") \
    X(SMOKE_OUT_OF_RANGE, "smoke-out-of-range") \
    X(SMOKE_TOO_CLOSE, "smoke-too-close") \
    X(SMOKE_UNSEEN, "smoke-unseen") \
    X(NO_OVERWATCH, "no-overwatch") \
    X(TOO_BUSY_TO_WATCH, "too-busy-to-watch") \
    X(NOTHING_TO_FACE, "nothing-to-face") \
    X(OUT_OF_REACH, "out-of-reach") \
    X(TARGET_GONE, "target-gone") \
    X(TARGET_FRIENDLY, "target-friendly") \
    X(TARGET_FLIES, "target-flies") \
    X(TARGET_TOO_TOUGH, "target-too-tough") \
    X(NOT_A_TARGET, "not-a-target") \
    X(MUST_SPOT, "must-spot") \
    X(UNARMED, "unarmed") \
    X(CANNOT_ASSAULT, "cannot-assault") \
    X(NO_ASSAULT_THIS_TURN, "no-assault-this-turn") \
    X(TANK_AGAINST_TANK, "tank-against-tank") \
    X(NO_CONTACT, "no-contact") \
    X(CLIFF_BETWEEN, "cliff-between") \
    X(BREAKTHROUGH_AT_MARKER, "breakthrough-at-marker") \
    X(BEYOND_BREAKTHROUGH, "beyond-breakthrough") \
    X(ASSAULTS_NOT_CHARGES, "assaults-not-charges") \
    X(CHARGES_NOT_ASSAULTS, "charges-not-assaults") \
    X(CHARGE_TOO_LONG, "charge-too-long") \
    X(CHARGE_BLOCKED, "charge-blocked") \
    X(CHARGE_UNSEEN, "charge-unseen") \
    X(ONE_ACTION, "one-action") \
    X(BUSY_BREAKING_OFF, "busy-breaking-off") \
    X(NOTHING_TO_WATCH, "nothing-to-watch") \
    X(NOTHING_TO_ROLL, "nothing-to-roll") \
    X(NO_CAVALRY_NEAR, "no-cavalry-near") \
    X(NOTHING_TO_RALLY, "nothing-to-rally") \
    X(BEYOND_APPROACH, "beyond-approach") \
    X(HIDDEN_NEEDS_TARGET, "hidden-needs-target") \
    X(RALLIES_UNBIDDEN, "rallies-unbidden") \
    X(NOT_ENGAGED, "not-engaged") \
    X(NO_SUCH_COMPANY, "no-such-company") \
    X(NOT_A_BUILDING, "not-a-building") \
    X(BUILDING_EMPTY, "building-empty") \
    X(NAME_THE_MARKER, "name-the-marker") \
    X(BUILDING_HELD, "building-held") \
    X(BUILDING_TOO_FAR, "building-too-far") \
    X(NOT_ALL_AT_DOOR, "not-all-at-door") \
    X(DOOR_TOO_FAR, "door-too-far") \
    X(ONLY_INFANTRY_ENTER, "only-infantry-enter") \
    X(IN_BUILDING, "in-building") \
    X(NOT_IN_BUILDING, "not-in-building") \
    X(SIDE_TAKEN, "side-taken") \
    X(ALL_SIDES_TAKEN, "all-sides-taken") \
    X(WRONG_SIDE, "wrong-side") \
    X(MASSED, "massed") \
    X(ONLY_INFANTRY_SQUARE, "only-infantry-square") \
    X(HORSES_CANNOT_STORM, "horses-cannot-storm") \
    X(RE_FORMING, "re-forming") \
    X(SHOT_AWAY, "shot-away")

#define COMBAT_OUTCOMES(X) \
    X(MISSED, "missed") \
    X(NO_HARM, "no-harm") \
    X(STANDS_LOST, "stands-lost") \
    X(MEN_LOST, "men-lost") \
    X(DISORDERED, "disordered") \
    X(FACED_NORTH, "faced-north") \
    X(FACED_EAST, "faced-east") \
    X(FACED_SOUTH, "faced-south") \
    X(FACED_WEST, "faced-west") \
    X(WIPED_OUT, "wiped-out") \
    X(CAPTURED, "captured") \
    X(BROKEN, "broken") \
    X(LAST_COMPANY, "last-company") \
    X(FLED, "fled") \
    X(LOST_ABOARD, "lost-aboard") \
    X(NERVE_HELD, "nerve-held") \
    X(NERVE_FAILED, "nerve-failed") \
    X(RALLIED, "rallied") \
    X(HALF_RALLIED, "half-rallied") \
    X(NOT_RALLIED, "not-rallied") \
    X(OWN_LEADER, "own-leader") \
    X(APPROACHED, "approached") \
    X(CLOSED_IN, "closed-in") \
    X(CHARGED, "charged") \
    X(FELL_BACK, "fell-back") \
    X(BROKE_OFF, "broke-off") \
    X(CONSOLIDATED, "consolidated") \
    X(BROKE_THROUGH, "broke-through") \
    X(JOINED_IN, "joined-in") \
    X(COUNTERED, "countered") \
    X(GAVE_WAY, "gave-way") \
    X(STORMED, "stormed") \
    X(STORMED_AGAIN, "stormed-again") \
    X(AT_WALL, "at-wall") \
    X(AT_SQUARE, "at-square") \
    X(RIDDEN_DOWN, "ridden-down") \
    X(AT_BUILDING, "at-building") \
    X(IN_OPEN_ORDER, "in-open-order") \
    X(CHARGER_FIRST, "charger-first") \
    X(DEFENDER_FIRST, "defender-first") \
    X(DEFENDER_BROKE, "defender-broke") \
    X(DEFENDER_RAN, "defender-ran") \
    X(ATTACKER_BROKE, "attacker-broke") \
    X(CHARGE_TIED, "charge-tied")

/* How an attack or a move ended, in the words of the odds. */
#define ESTIMATE_OUTCOMES(X) \
    X(NO_EFFECT, "no-effect") \
    X(TARGET_HURT, "target-hurt") \
    X(TARGET_PINNED, "target-pinned") \
    X(TARGET_DISORDERED, "target-disordered") \
    X(TARGET_DESTROYED, "target-destroyed") \
    X(MARKER_SPOTTED, "marker-spotted") \
    X(MARKER_UNSPOTTED, "marker-unspotted") \
    X(NO_FIGHT, "no-fight") \
    X(ATTACK_STOPPED, "attack-stopped") \
    X(ATTACK_WON, "attack-won") \
    X(ATTACK_LOST, "attack-lost") \
    X(MELEE_WON, "melee-won") \
    X(MELEE_EVEN, "melee-even") \
    X(MELEE_LOST, "melee-lost") \
    X(ENEMY_DRIVEN_OFF, "enemy-driven-off") \
    X(DRIVEN_OFF, "driven-off") \
    X(BUILDING_TAKEN, "building-taken") \
    X(GETS_THERE, "gets-there") \
    X(STILL_ON_ITS_WAY, "still-on-its-way") \
    X(STOPPED_SHORT, "stopped-short") \
    X(MOVER_HURT, "mover-hurt") \
    X(MOVER_DESTROYED, "mover-destroyed") \
    X(NOT_DUG_IN, "not-dug-in")

#define COMBAT_ROLLS(X) \
    X(TO_HIT, "to-hit") \
    X(HARD_SHOT, "hard-shot") \
    X(SAVE, "save") \
    X(ARMOUR_SAVE, "armour-save") \
    X(FIREPOWER, "firepower") \
    X(MOTIVATION, "motivation") \
    X(MORALE, "morale") \
    X(RALLY, "rally") \
    X(MELEE, "melee") \
    X(IN_SIGHT, "in-sight") \
    X(CHARGE, "charge")

#define ATTACK_FIELDS (HAS(unit) | HAS(target) | HAS(from) | HAS(to))
#define HARM_FIELDS (HAS(dice) | HAS(hits) | HAS(kills) | HAS(stands) | HAS(outcome))
#define TEST_FIELDS (HAS(unit) | HAS(at) | HAS(need) | HAS(passed) | HAS(outcome))
#define PASS_FIELDS (HAS(attacker_passes) | HAS(defender_passes) | HAS(outcome))

#define COMBAT_EVENTS(X) \
    X(FIRE, "fire", ATTACK_FIELDS | HARM_FIELDS) \
    X(DEFENSIVE_FIRE, "defensive-fire", ATTACK_FIELDS | HARM_FIELDS) \
    X(OBSERVE, "observe", HAS(unit) | HAS(target)) \
    X(FLANK, "flank", HAS(unit) | HAS(target)) \
    X(OVERWATCH, "overwatch", HAS(unit) | HAS(target) | HAS(at)) \
    X(SMOKE, "smoke", HAS(unit) | HAS(from) | HAS(to)) \
    X(SMOKE_CLEARS, "smoke-clears", HAS(at)) \
    X(FACE, "face", HAS(unit) | HAS(to) | HAS(outcome)) \
    X(BOMBARDMENT, "bombardment", HAS(unit) | HAS(at) | HARM_FIELDS) \
    X(MINES, "mines", HAS(unit) | HAS(terrain) | HAS(at) | HAS(need) | HARM_FIELDS) \
    X(PASSENGERS_HIT, "passengers-hit", HAS(unit) | HAS(target) | HAS(at) | HARM_FIELDS) \
    X(PINNED, "pinned", HAS(unit) | HAS(at) | HAS(outcome) | HAS(reason)) \
    X(DESTROYED, "destroyed", HAS(unit) | HAS(at) | HAS(outcome) | HAS(reason)) \
    X(MORALE, "morale", TEST_FIELDS) \
    X(RALLY, "rally", TEST_FIELDS) \
    X(LED, "led", HAS(unit) | HAS(target) | HAS(outcome)) \
    X(ASSAULT, "assault", ATTACK_FIELDS | HAS(outcome)) \
    X(TANK_TERROR, "tank-terror", TEST_FIELDS | HAS(target)) \
    X(REPULSED, "repulsed", ATTACK_FIELDS) \
    X(STALLED, "stalled", ATTACK_FIELDS) \
    X(STRIKE, "strike", ATTACK_FIELDS | HARM_FIELDS | HAS(round)) \
    X(COUNTER_TEST, "counter-test", TEST_FIELDS) \
    X(CAPTURE, "capture", HAS(unit) | HAS(target) | HAS(at) | HAS(stands)) \
    X(ASSAULT_WON, "assault-won", HAS(unit) | HAS(at)) \
    X(MELEE, "melee", ATTACK_FIELDS | HAS(attacker_value) | HAS(defender_value) | HAS(differential) | HAS(attacker_loss) | HAS(defender_loss) | HAS(count) | HAS(outcome)) \
    X(MELEE_LOSS, "melee-loss", HAS(unit) | HAS(at) | HAS(kills) | HAS(stands)) \
    X(ENTER, "enter", HAS(unit) | HAS(terrain) | HAS(at)) \
    X(LEAVE, "leave", HAS(unit) | HAS(terrain) | HAS(from) | HAS(to) | HAS(outcome)) \
    X(BUILDING_FELL, "building-fell", HAS(terrain) | HAS(at)) \
    X(MUST_RE_FORM, "must-re-form", HAS(unit) | HAS(at)) \
    X(RE_FORMED, "re-formed", HAS(unit) | HAS(at)) \
    X(IN_SIGHT, "in-sight", ATTACK_FIELDS | PASS_FIELDS) \
    X(CHARGE_STOPPED, "charge-stopped", HAS(unit) | HAS(target) | HAS(at)) \
    X(CHARGE, "charge", ATTACK_FIELDS | PASS_FIELDS | HAS(attacker_dice) | HAS(defender_dice))
/* clang-format on */

#endif
