#include "rules/table/terrain_index.h"

#include "rules/table/ground.h"
#include "rules/table/screens.h"

enum { STRIP_WIDTH = 512, WORD_BITS = 64 };

static int32_t strip_of(const struct strips *strips, int32_t coordinate)
{
    return greater(0, lesser(strips->count - 1, coordinate / STRIP_WIDTH));
}

static struct strips strips_build(struct arena *arena,
                                  const struct terrain_index *index, int32_t pieces,
                                  int32_t extent, bool across)
{
    struct strips strips = {.count = extent / STRIP_WIDTH + 1};
    uint64_t *begun = ARENA_ARRAY(arena, uint64_t, strips.count * index->words);
    uint64_t *unended = ARENA_ARRAY(arena, uint64_t, strips.count * index->words);
    for (int32_t piece = 0; piece < pieces; piece++) {
        const struct box box = index->boxes[piece];
        const int32_t first = strip_of(&strips, across ? box.low.x : box.low.y);
        const int32_t last = strip_of(&strips, across ? box.high.x : box.high.y);
        const uint64_t bit = UINT64_C(1) << (uint32_t)(piece % WORD_BITS);
        for (int32_t strip = 0; strip < strips.count; strip++) {
            const int32_t word = strip * index->words + piece / WORD_BITS;
            begun[word] |= strip >= first ? bit : 0;
            unended[word] |= strip <= last ? bit : 0;
        }
    }
    strips.begun = begun;
    strips.unended = unended;
    return strips;
}

const struct terrain_index *terrain_index_build(struct arena *arena,
                                                const struct board *board)
{
    const int32_t pieces = board->terrain_count;
    const struct point size = board->scenario->size;
    struct terrain_index *index = ARENA_NEW(arena, struct terrain_index);
    struct box *boxes = ARENA_ARRAY(arena, struct box, pieces);
    for (int32_t i = 0; i < pieces; i++) {
        const struct terrain *piece = &board->terrain[i];
        index->kinds |= piece->ground->kinds;
        index->water_kinds |= piece->kind == TERRAIN_WATER ? piece->ground->kinds : 0;
        boxes[i] = box_grown(path_bounds(piece->outline), terrain_margin(piece));
    }
    index->boxes = boxes;
    index->words = pieces / WORD_BITS + 1;
    index->across = strips_build(arena, index, pieces, size.x, true);
    index->up = strips_build(arena, index, pieces, size.y, false);
    index->roads = roads_join(arena, board->terrain, pieces);
    index->screens = board->scenario->double_blind ? screens_find(arena, board) : NULL;
    return index;
}

static const uint64_t *set_at(const struct strips *strips, const uint64_t *sets,
                              int32_t words, int32_t coordinate)
{
    const int32_t first = strip_of(strips, coordinate) * words;
    return &sets[first];
}

struct survey survey_begin(const struct board *board, struct box box, uint32_t kinds)
{
    const struct terrain_index *index = board->terrain_index;
    if ((index->kinds & kinds) == 0) {
        return (struct survey){.board = board, .word = index->words};
    }
    const struct strips *across = &index->across;
    const struct strips *up = &index->up;
    const int32_t words = index->words;
    return (struct survey){
        .board = board,
        .box = box,
        .kinds = kinds,
        .sets = {set_at(across, across->begun, words, box.high.x),
                 set_at(across, across->unended, words, box.low.x),
                 set_at(up, up->begun, words, box.high.y),
                 set_at(up, up->unended, words, box.low.y)},
        .word = -1,
    };
}

int32_t survey_next(struct survey *survey)
{
    const struct terrain_index *index = survey->board->terrain_index;
    for (;;) {
        while (survey->left == 0) {
            const int32_t word = ++survey->word;
            if (word >= index->words) {
                return NONE;
            }
            survey->left = survey->sets[0][word] & survey->sets[1][word] &
                           survey->sets[2][word] & survey->sets[3][word];
        }
        const int32_t piece = survey->word * WORD_BITS + __builtin_ctzll(survey->left);
        survey->left &= survey->left - 1;
        if (terrain_is(&survey->board->terrain[piece], survey->kinds) &&
            boxes_meet(index->boxes[piece], survey->box)) {
            return piece;
        }
    }
}
