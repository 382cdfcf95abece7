#include "parser/orders/restating/account.h"

#include "parser/orders/frame/pieces.h"
#include "parser/orders/frame/referents.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"

enum { MOST_KINDS = 7 };

static const struct debt {
    const char *words;
    int32_t count;
    enum order_kind kinds[MOST_KINDS]; /* any of which accounts for them */
} debts[] = {
    {"force march|forced march|force marching|forced marches", 1, {ORDER_FORCE_MARCH}},
    {"dig in|digs in|digging in|entrench|entrenching", 1, {ORDER_DIG_IN}},
    {"smoke", 1, {ORDER_SMOKE}},
    {"over watch", 2, {ORDER_OVERWATCH, ORDER_FIRE_AT_WILL}},
    {"rally|rallies|rallying", 1, {ORDER_RALLY}},
    {"dismount|dismounts|dismounting", 1, {ORDER_DISMOUNT}},
    {"in column|in line|in square|into column|into line|into square", 1, {ORDER_FORM}},
    {"hold fire|holding fire|hold their fire|holding their fire", 1, {ORDER_HOLD_FIRE}},
    {"firing|shooting|fire mission|fire for effect",
     7,
     {ORDER_FIRE_AT, ORDER_FIRE_AT_PLACE, ORDER_FIRE_AT_WILL, ORDER_HOLD_FIRE,
      ORDER_SMOKE, ORDER_PREFER, ORDER_OVERWATCH}},
    {"assaulting|charging|storming", 2, {ORDER_ASSAULT, ORDER_CHARGE}},
};

static bool is_ordered(const struct debt *debt, const struct reading *plain,
                       int32_t first)
{
    for (int32_t i = first; i < plain->count; i++) {
        for (int32_t k = 0; k < debt->count; k++) {
            if (plain->items[i].line.order.kind == debt->kinds[k]) {
                return true;
            }
        }
    }
    return false;
}

/* The same for words that only the frame knows, which a rule might take for talk. */
static bool is_piece_ordered(struct reading word, const struct reading *plain,
                             int32_t first)
{
    static const struct debt haste = {
        "",
        5,
        {ORDER_RUN, ORDER_FORCE_MARCH, ORDER_ASSAULT, ORDER_CHARGE, ORDER_PLACE_WORKS}};
    static const struct debt silence = {"", 1, {ORDER_HOLD_FIRE}};
    struct reading trial = word;
    struct deed deed;
    if (reading_sees(&word, "sprint|sprinting") || piece_take_haste(&trial)) {
        return is_ordered(&haste, plain, first);
    }
    return !deed_take(&word, &deed) || deed.order != ORDER_HOLD_FIRE ||
           is_ordered(&silence, plain, first);
}

/* "And cover the road" is an order, though "to cover the road" only gives a reason. */
static bool is_watch_ordered(struct reading word, const struct reading *plain,
                             int32_t first)
{
    static const struct debt watch = {"",
                                      6,
                                      {ORDER_OVERWATCH, ORDER_FACE, ORDER_FACE_PLACE,
                                       ORDER_FACE_UNIT, ORDER_SMOKE, ORDER_DEPLOY}};
    struct deed deed;
    if (!reading_follows(&word, "and|&|then|,") || !deed_take(&word, &deed) ||
        deed.kind != DEED_WATCHING) {
        return true;
    }
    reading_take(&word, "down|along|up");
    if (party_starts(&word)) {
        return true;
    }
    return (landmark_take(&word, LANDMARKS).kind == REF_NOTHING &&
            !referent_take_foe(&word)) ||
           is_ordered(&watch, plain, first);
}

bool account_balances(const struct reading *typed, int32_t end,
                      const struct reading *plain)
{
    for (struct reading word = *typed; word.at < end; word.at++) {
        /* Here it is a noun, or somebody else's deed. */
        if (reading_sees_name(&word) ||
            reading_follows(&word, "nice|good|great|your|his|them|from|start|starts") ||
            (reading_follows(&word, "no|without") && reading_sees(&word, "running")) ||
            reading_sees(&word, "firing position|firing positions|firing line|in line "
                                "with|in line of")) {
            continue;
        }
        if (!is_piece_ordered(word, plain, typed->count) ||
            !is_watch_ordered(word, plain, typed->count)) {
            return false;
        }
        for (size_t i = 0; i < COUNT_OF(debts); i++) {
            if (reading_sees(&word, debts[i].words) &&
                !is_ordered(&debts[i], plain, typed->count)) {
                return false;
            }
        }
    }
    return true;
}
