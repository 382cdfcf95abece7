#include "daemon/referee/club/ratings.h"

#include <stdlib.h>
#include <strings.h>

#include "daemon/referee/core/loaded_game.h"
#include "daemon/store/club/duels.h"

enum { MOST_CHANGE = 32, WHOLE = 1000, STEP = 50 };

/* In thousandths: 1 / (1 + 10^(-lead / 400)) at each STEP, and straight lines between.
 */
static int32_t expected_score(int32_t lead)
{
    static const int32_t scores[] = {500, 571, 640, 703, 760, 808, 849, 882, 909,
                                     930, 947, 960, 969, 977, 983, 987, 990};
    const int32_t last = (int32_t)COUNT_OF(scores) - 1;
    const int32_t step = abs(lead) / STEP;
    const int32_t score = step >= last
                              ? scores[last]
                              : scores[step] + (scores[step + 1] - scores[step]) *
                                                   (abs(lead) % STEP) / STEP;
    return lead < 0 ? WHOLE - score : score;
}

int32_t rating_change(int32_t lead, int32_t halves)
{
    const int32_t exact = MOST_CHANGE * (halves * WHOLE / 2 - expected_score(lead));
    return (exact + (exact < 0 ? -WHOLE : WHOLE) / 2) / WHOLE;
}

const struct rating *ratings_find(struct ratings ratings, const char *address)
{
    for (int32_t i = 0; i < ratings.count; i++) {
        if (strcasecmp(ratings.items[i].address, address) == 0) {
            return &ratings.items[i];
        }
    }
    return NULL;
}

static ptrdiff_t place_of(struct arena *arena, struct ratings *ratings,
                          const char *address)
{
    const struct rating *const known = ratings_find(*ratings, address);
    if (known != NULL) {
        return known - ratings->items;
    }
    *ARENA_PUSH(arena, ratings->items, ratings->count) =
        (struct rating){.address = address, .points = FIRST_RATING};
    return ratings->count - 1;
}

static int best_first(const void *left, const void *right)
{
    const struct rating *const one = left;
    const struct rating *const other = right;
    return one->points != other->points ? other->points - one->points
                                        : strcasecmp(one->address, other->address);
}

struct ratings ratings_load(struct store *store, struct arena *arena)
{
    const struct duels duels = duels_finished(store, arena, BOT_ADDRESS);
    struct ratings ratings = {0};
    for (int32_t i = 0; i < duels.count; i++) {
        const struct duel *const duel = &duels.items[i];
        const ptrdiff_t first = place_of(arena, &ratings, duel->players[0]);
        const ptrdiff_t second = place_of(arena, &ratings, duel->players[1]);
        struct rating *const one = &ratings.items[first];
        struct rating *const other = &ratings.items[second];
        const int32_t change =
            rating_change(one->points - other->points,
                          duel->winner == NONE ? 1 : 2 * (1 - duel->winner));
        one->points += change;
        other->points -= change;
        one->games++;
        other->games++;
    }
    if (ratings.count > 0) {
        qsort(ratings.items, (size_t)ratings.count, sizeof *ratings.items, best_first);
    }
    return ratings;
}
