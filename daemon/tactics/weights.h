/* The opponent's judgement, in thousandths unless it says otherwise. The figures were
 * tuned by self-play; `make bench ONLY=opponent` shows what a change does. */
#ifndef DAEMON_TACTICS_WEIGHTS_H
#define DAEMON_TACTICS_WEIGHTS_H

/* Sharing units among objectives. */
enum {
    /* Of its army, shared among the objectives and one more. */
    WEIGHT_OBJECTIVE_PRIZE = 1680,
    WEIGHT_SUDDEN_DEATH =
        2000,              /* of an average objective, for one that ends the game */
    WEIGHT_BREAKING = 400, /* of the army, for the unit whose loss would break a side */
    WEIGHT_LEADING = 300,  /* of a unit, for a leader to be near it */
    /* Of the army, for the losses that would break it while it is ahead on points. */
    WEIGHT_KEEPING_A_LEAD = 1200,
    /* Points of enemy that every objective is thought to have. */
    WEIGHT_CONTEST_FLOOR = 17,
    /* Of an objective's worth, for only keeping it from the enemy. */
    WEIGHT_DENIAL_SHARE = 420,
    /* Of a unit's use, lost by taking all game to arrive. */
    WEIGHT_LATENESS = 720,
    /* The same, where every turn scores. */
    WEIGHT_LATENESS_IF_SCORING = 950,
    /* Points added to each unit, lest the smallest always choose first. */
    WEIGHT_SMALL_UNIT_HANDICAP = 120,
    /* Turns that a gun may be manhandled toward one. */
    WEIGHT_GUN_HAUL = 3000,
    /* Of an objective's worth, for clearing the enemy from it. */
    WEIGHT_DISLODGING = 760,
};

/* The ambush. */
enum {
    /* Of its army, for one victory point. */
    WEIGHT_COLUMN_POINT = 80,
    /* Of a victory point, for a unit that has not yet died. */
    WEIGHT_SURVIVAL = 350,
    /* Of its points, for a unit that does not score to keep up. */
    WEIGHT_ESCORT_DUTY = 320,
    /* Of its points, for standing in the column's way. */
    WEIGHT_AMBUSH_DUTY = 320,
    /* A length: how far before the goal it does so. */
    WEIGHT_AMBUSH_LINE = 1180,
};

/* Being away from an assignment, as shares of the stake. */
enum {
    /* For not being there, divided by the turns left. */
    WEIGHT_ABSENCE = 230,
    /* For each turn's travel. */
    WEIGHT_EACH_TURN_AWAY = 80,
    /* More for each, divided by the turns left. */
    WEIGHT_URGENCY = 360,
    /* The first two, where every turn scores. */
    WEIGHT_ABSENCE_IF_SCORING = 180,
    WEIGHT_EACH_TURN_AWAY_IF_SCORING = 300,
    /* Of the turns left, that it trusts to have for travel. */
    WEIGHT_TIME_IN_HAND = 400,
    /* Of the cost of being away, for armour that has such time in hand. */
    WEIGHT_ARMOUR_EARLY = 300,
    /* For each turn of travel beyond that time. */
    WEIGHT_EACH_TURN_LATE = 480,
    /* For being outside the building that holds its objective. */
    WEIGHT_SHUT_OUT = 190,
    /* For being at the rim. */
    WEIGHT_OFF_CENTRE = 7,
    /* For being a marker, divided by the square of the turns left. */
    WEIGHT_STILL_HIDDEN = 720,
};

/* Fire and close combat. */
enum {
    /* Of a unit's worth. */
    WEIGHT_PINNING = 180,
    /* What being driven off costs. */
    WEIGHT_ROUT_OF_STAKE = 380,
    WEIGHT_ROUT_OF_POINTS = 150,
    /* Of what a fight should gain. */
    WEIGHT_BOLDNESS = 1700,
    /* Of its men, the most that it may lose in an assault and still break through. */
    WEIGHT_FIT_TO_GO_ON = 300,
    /* Of its stake, for consolidating toward its assignment instead. */
    WEIGHT_CONSOLIDATING = 100,
    /* Of a platoon's points, for finding out any marker. */
    WEIGHT_SPOTTING = 70,
    /* Of its points, for staying hidden, in each of two turns to come. */
    WEIGHT_SURPRISE = 31,
    /* Of its points. */
    WEIGHT_RALLYING = 150,
    /* Of what foxholes gain it now, since they last. */
    WEIGHT_DIGGING = 1020,
    /* Of its worth, for each grade of cover at its assignment and turn to come. */
    WEIGHT_SHELTER = 14,
};

/* Looking one turn ahead. */
enum {
    /* Of what the enemy could do to it. */
    WEIGHT_CAUTION = 540,
    /* The same, where only those who last to the end can score. */
    WEIGHT_CAUTION_IF_END_SCORES = 800,
    /* Of what it could do to him. */
    WEIGHT_FORESIGHT = 260,
    /* How far each other target draws off an enemy's fire. */
    WEIGHT_DISTRACTION = 360,
    /* The chance of fire from an enemy that must first move. */
    WEIGHT_FIRE_AFTER_CLOSING = 380,
    WEIGHT_FIRE_FROM_UNSEEN = 370,
    /* The chance that an enemy in reach attacks. */
    WEIGHT_ATTACK_FROM_SEEN = 1010,
    WEIGHT_ATTACK_FROM_UNSEEN = 470,
    /* The chance that it can attack an enemy now in reach. */
    WEIGHT_OPENING_SEEN = 610,
    WEIGHT_OPENING_UNSEEN = 340,
};

/* Double-blind games. */
enum {
    /* The chance that a contact just lost to view is about where it is thought to be.
     */
    WEIGHT_MEMORY = 900,
    /* How far each turn since then waters that down. */
    WEIGHT_FORGETTING = 150,
    /* Of its move, that it is thought to make in each. */
    WEIGHT_DRIFT = 500,
    /* Of any such chance, when all the ground about is in sight and empty. */
    WEIGHT_GONE_ELSEWHERE = 300,
    /* Of the troops never seen, those thought to be making for the objectives. */
    WEIGHT_SUSPICION = 600,
    /* Of a shot at an unseen enemy, for covering the ground where he may be. */
    WEIGHT_LYING_IN_WAIT = 700,
    /* Of his points, for looking at that ground: with recce troops, and with others. */
    WEIGHT_SCOUTING = 40,
    WEIGHT_WATCHING = 10,
    /* Turns left: below the first it presses on, and below the second recce rejoin. */
    WEIGHT_TURNS_TO_PRESS = 2,
    WEIGHT_TURNS_TO_RETURN = 3,
};

/* Keeping the enemy guessing, as shares of its points. */
enum {
    /* The most that chance adds to an option. */
    WEIGHT_WHIM = 12,
    WEIGHT_WHIM_IN_PLACING = 33,
    /* For each marker close by. */
    WEIGHT_CROWDING = 60,
};

#endif
