#include "rules/model/board.h"

#include <string.h>

int32_t unit_stands_left(const struct board *board, int32_t unit)
{
    const struct stand *stands = &board->stands[board->units[unit].first_stand];
    int32_t left = 0;
    for (int32_t i = 0; i < board->units[unit].stand_count; i++) {
        left += stands[i].men > 0;
    }
    return left;
}

const char *name_numbered(struct arena *arena, const char *stem, const char *gap,
                          int32_t number)
{
    char digits[sizeof "2147483647"] = "";
    char *start = &digits[sizeof digits - 1];
    for (; number > 0; number /= 10) {
        *--start = (char)('0' + number % 10);
    }
    const char *const parts[] = {stem, gap, start};
    char *name = ARENA_ARRAY(arena, char, strlen(stem) + strlen(gap) + sizeof digits);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        memcpy(name + strlen(name), parts[i], strlen(parts[i]) + 1);
    }
    return name;
}

const char *board_name_of(struct arena *arena, const struct board *board,
                          struct ref ref)
{
    switch (ref.kind) {
    case REF_UNIT:
        return board->units[ref.index].profile->name;
    case REF_MARKER:
        return name_numbered(arena, "M", "", ref.index + 1);
    case REF_TERRAIN:
        return board->terrain[ref.index].name;
    case REF_OBJECTIVE:
        return board->objectives[ref.index].name;
    case REF_STAND_TYPE:
        return board->scenario->rulebook.types[ref.index].name;
    case REF_SEAT:
        return board->scenario->seats[ref.index].name;
    case REF_SIDE:
        return ref.index == NONE ? NULL : board->scenario->sides[ref.index].name;
    default:
        return NULL;
    }
}
