/* What later revisions add to scenarios, rulebooks and army lists. */
#ifndef PARSER_STORED_ADDITIONS_H
#define PARSER_STORED_ADDITIONS_H

#include "parser/ini/ini.h"
#include "rules/base/revision.h"

/* A row is {gate, section, key, word}; with no word it stands for the whole key, and
 * with no key for the whole section. An older game's readers then know nothing of it,
 * so what they leave as the default must play as that game always did. */
static const struct ini_addition stored_additions[] = {
    {GATE_LEADERS, "stand", "traits", "leader"},
    {GATE_LEADERS, "numbers", "leader-reach", NULL},
    {GATE_LEADERS, "numbers", "leader-bonus", NULL},
    {GATE_CAVALRY, "stand", "class", "cavalry"},
    {GATE_CAVALRY, "unit", "formation", "square"},
    {GATE_CAVALRY, "numbers", "cavalry-bonus", NULL},
    {GATE_CAVALRY, "numbers", "square-bonus", NULL},
    {GATE_CAVALRY, "numbers", "square-penalty", NULL},
    {GATE_TOWING, "stand", "tows", NULL},
    {GATE_VICTORY_TERMS, "victory", NULL, NULL},
    {GATE_VICTORY_TERMS, "objective", "points", NULL},
    {GATE_TIMED_RESERVES, "unit", "arrives", NULL},
    {GATE_TIMED_RESERVES, "unit", "entry", NULL},
    {GATE_GROUND_AS_DATA, "ground", NULL, NULL},
    {GATE_GROUND_AS_DATA, "terrain", "kind", "open"},
    {GATE_WEAPONS, "scenario", "switches", "overwatch"},
    {GATE_WEAPONS, "stand", "traits", "indirect"},
    {GATE_WEAPONS, "stand", "traits", "smoke"},
    {GATE_WEAPONS, "stand", "minimum-range", NULL},
    {GATE_WEAPONS, "stand", "side-armour", NULL},
    {GATE_WEAPONS, "stand", "second-weapon", NULL},
    {GATE_WEAPONS, "numbers", "anti-tank-weapon", NULL},
    {GATE_WEAPONS, "numbers", "indirect-penalty", NULL},
    {GATE_WEAPONS, "numbers", "smoke-radius", NULL},
    {GATE_WEAPONS, "numbers", "smoke-sight", NULL},
    {GATE_PRICES, "prices", NULL, NULL},
    {GATE_PRICES, "scenario", "priced", NULL},
    {GATE_PLAY_TO_TIME, "scenario", "play-to-time", NULL},
    {GATE_CONVOYS, "side", "convoy", NULL},
    {GATE_CONVOYS, "side", "late-roads", NULL},
    {GATE_DOUBLE_BLIND, "scenario", "sight", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "spotting-dice", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "recce-spotting-dice", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "concealed-step", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "hiding-step", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "earshot", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "contact-range", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "shell-radius", NULL},
    {GATE_DOUBLE_BLIND, "numbers", "blind-fire-penalty", NULL},
    {0},
};

#endif
