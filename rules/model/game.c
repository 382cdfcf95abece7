#include "rules/model/game.h"

#include "rules/model/fog.h"
#include "rules/model/stand_grid.h"

#define COPY_ITEMS(arena, items, count)                                                \
    ((items) = arena_copy(arena, items, (size_t)(count), sizeof *(items)))

struct game game_copy(struct arena *arena, const struct game *game)
{
    struct game copy = *game;
    struct board *board = &copy.board;
    COPY_ITEMS(arena, board->objectives, board->objective_count);
    COPY_ITEMS(arena, board->units, board->unit_count);
    COPY_ITEMS(arena, board->stands, board->stand_count);
    COPY_ITEMS(arena, board->markers, board->marker_count);
    COPY_ITEMS(arena, board->clouds, board->cloud_count);
    COPY_ITEMS(arena, copy.secrets.units, board->unit_count);
    COPY_ITEMS(arena, copy.secrets.markers, board->marker_count);
    board->grid = grid_copy(arena, board);
    board->fog = board->fog == NULL ? NULL : fog_copy(arena, board);
    return copy;
}

struct game *game_clone(struct arena *arena, const struct game *game)
{
    const struct game copy = game_copy(arena, game);
    return arena_copy(arena, &copy, 1, sizeof copy);
}
