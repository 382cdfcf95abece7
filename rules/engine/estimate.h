/* The odds of an attack, found by running the real rules many times on a seat's view.
 */
#ifndef RULES_ENGINE_ESTIMATE_H
#define RULES_ENGINE_ESTIMATE_H

#include "rules/view/view.h"

enum { ESTIMATE_MOST_OUTCOMES = 8, ESTIMATE_MOST_ATTACKERS = 64 };

struct chance {
    enum reason outcome; /* templates/ has the words: odds.NAME */
    int32_t per_mille;
};

/* Expected losses, in hundredths. */
struct expected_loss {
    int32_t stands;
    int32_t men;
};

struct estimate {
    struct verdict refusal; /* if set, there is no attack and the rest is zero */
    int32_t trials;
    struct chance chances[ESTIMATE_MOST_OUTCOMES]; /* likeliest first; sum to 1000 */
    int32_t chance_count;
    struct expected_loss own;
    struct expected_loss enemy;
    bool counts_men; /* some stand in the fight has several, so men say more */
    /* Of an assault: the units that set about the target in any trial. */
    int32_t attackers[ESTIMATE_MOST_ATTACKERS];
    int32_t attacker_count;
    /* The leader who helps a rally, a watcher's target, or the cavalry that assaults.
     */
    struct ref other;
    /* Of a move: its losses in all, if every enemy in view were on overwatch. */
    bool is_exposed;
    struct expected_loss if_watched;
};

/* `attack` is a fire, assault or charge order, judged with those of `pending` that bear
 * on it. The enemy is taken to have the default standing orders. For a marker, the odds
 * are those of spotting it. `dice` are scratch dice, never the game's: they give fresh
 * values when a roll's number comes round again. `trials` is the most to run, or 0 for
 * as many as suit an answer by mail. */
struct estimate estimate_attack(const struct view *view, struct order_list pending,
                                const struct order *attack, const struct dice *dice,
                                int32_t trials);

/* From the count of each reason in the estimate's trials, which it uses up. */
void estimate_list_chances(struct estimate *estimate, int32_t *outcomes);

bool estimate_involves(const struct estimate *estimate, struct ref unit);

#endif
