/* The opponent's judgement, in thousandths unless it says otherwise. The figures were
 * tuned by self-play; `make bench ONLY=opponent` shows what a change does. */
#ifndef DAEMON_BOT_WEIGHTS_H
#define DAEMON_BOT_WEIGHTS_H

/* Sharing units among objectives. */
enum {
    /* Of its army, shared among the objectives and one more. */
    WEIGHT_OBJECTIVE_PRIZE = 1860,
    /* Points of enemy that every objective is thought to have. */
    WEIGHT_CONTEST_FLOOR = 20,
    /* Of an objective's worth, for only keeping it from the enemy. */
    WEIGHT_DENIAL_SHARE = 430,
    /* Of a unit's use, lost by taking all game to arrive. */
    WEIGHT_LATENESS = 770,
    /* The same, where every turn scores. */
    WEIGHT_LATENESS_IF_SCORING = 950,
    /* Points added to each unit, lest the smallest always choose first. */
    WEIGHT_SMALL_UNIT_HANDICAP = 110,
    /* Of an objective's worth, for clearing the enemy from it. */
    WEIGHT_DISLODGING = 630,
};

/* The ambush. */
enum {
    /* Of its army, for one victory point. */
    WEIGHT_COLUMN_POINT = 180,
    /* Of a victory point, for a unit that has not yet died. */
    WEIGHT_SURVIVAL = 430,
    /* Of its points, for a unit that does not score to keep up. */
    WEIGHT_ESCORT_DUTY = 380,
    /* Of its points, for standing in the column's way. */
    WEIGHT_AMBUSH_DUTY = 290,
    /* A length: how far before the goal it does so. */
    WEIGHT_AMBUSH_LINE = 1310,
};

/* Being away from a post, as shares of the stake. */
enum {
    /* For not being there, divided by the turns left. */
    WEIGHT_ABSENCE = 290,
    /* For each turn's travel. */
    WEIGHT_EACH_TURN_AWAY = 110,
    /* More for each, divided by the turns left. */
    WEIGHT_URGENCY = 380,
    /* The first two, where every turn scores. */
    WEIGHT_ABSENCE_IF_SCORING = 210,
    WEIGHT_EACH_TURN_AWAY_IF_SCORING = 290,
    /* Of the turns left, that it trusts to have for travel. */
    WEIGHT_TIME_IN_HAND = 400,
    /* For each turn of travel beyond those. */
    WEIGHT_EACH_TURN_LATE = 390,
    /* For being outside the building that holds its objective. */
    WEIGHT_SHUT_OUT = 220,
    /* For being at the rim. */
    WEIGHT_OFF_CENTRE = 9,
    /* For being a marker, divided by the square of the turns left. */
    WEIGHT_STILL_HIDDEN = 720,
};

/* Fire and close combat. */
enum {
    /* Of a unit's worth. */
    WEIGHT_PINNING = 180,
    /* What being driven off costs. */
    WEIGHT_ROUT_OF_STAKE = 460,
    WEIGHT_ROUT_OF_POINTS = 160,
    /* Of what a fight should gain. */
    WEIGHT_BOLDNESS = 1080,
    /* Of a platoon's points, for finding out any marker. */
    WEIGHT_SPOTTING = 60,
    /* Of its points, for staying hidden, in each of two turns to come. */
    WEIGHT_SURPRISE = 32,
    /* Of its points. */
    WEIGHT_RALLYING = 100,
    /* Of what foxholes gain it now, since they last. */
    WEIGHT_DIGGING = 1250,
    /* Of its worth, for each grade of cover at its post and turn to come. */
    WEIGHT_SHELTER = 16,
};

/* Looking one turn ahead. */
enum {
    /* Of what the enemy could do to it. */
    WEIGHT_CAUTION = 510,
    /* Of what it could do to him. */
    WEIGHT_FORESIGHT = 290,
    /* How far each other target draws off an enemy's fire. */
    WEIGHT_DISTRACTION = 350,
    /* The chance of fire from an enemy that must first move. */
    WEIGHT_FIRE_AFTER_CLOSING = 760,
    WEIGHT_FIRE_FROM_UNSEEN = 290,
    /* The chance that an enemy in reach attacks. */
    WEIGHT_ATTACK_FROM_SEEN = 910,
    WEIGHT_ATTACK_FROM_UNSEEN = 430,
    /* The chance that it can attack an enemy now in reach. */
    WEIGHT_OPENING_SEEN = 890,
    WEIGHT_OPENING_UNSEEN = 330,
};

/* Keeping the enemy guessing, as shares of its points. */
enum {
    /* The most that chance adds to an option. */
    WEIGHT_WHIM = 10,
    WEIGHT_WHIM_IN_PLACING = 31,
    /* For each marker close by. */
    WEIGHT_CROWDING = 50,
};

#endif
