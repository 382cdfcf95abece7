/* Finds the stands and markers on the table by place. No answer depends on the order
 * in which things came to be where they are: ties go to the lower number. */
#ifndef RULES_TABLE_NEARBY_H
#define RULES_TABLE_NEARBY_H

#include "rules/model/stand_grid.h"

/* Goes through one side's stands in and about a box, in no set order, and may give
 * some outside it. Nothing may be moved or lost meanwhile. */
struct sweep {
    const struct stand_grid *grid;
    const int32_t *heads;
    int32_t first_column;
    int32_t last_column;
    int32_t last_row;
    int32_t column;
    int32_t row;
    int32_t stand;
};

static inline struct sweep sweep_begin(const struct board *board, int32_t side,
                                       struct box box)
{
    const struct stand_grid *grid = board->grid;
    const int32_t first_list = side * grid->rows * grid->columns;
    const int32_t first_column = grid_square(grid, box.low.x, grid->columns);
    return (struct sweep){
        .grid = grid,
        .heads = &grid->heads[first_list],
        .first_column = first_column,
        .last_column = grid_square(grid, box.high.x, grid->columns),
        .last_row = grid_square(grid, box.high.y, grid->rows),
        .column = first_column,
        .row = grid_square(grid, box.low.y, grid->rows),
        .stand = NONE,
    };
}

/* NONE at the end. */
static inline int32_t sweep_next(struct sweep *sweep)
{
    while (sweep->stand == NONE) {
        if (sweep->column > sweep->last_column) {
            sweep->column = sweep->first_column;
            sweep->row++;
        }
        if (sweep->row > sweep->last_row) {
            return NONE;
        }
        sweep->stand =
            sweep->heads[sweep->row * sweep->grid->columns + sweep->column++];
    }
    const int32_t stand = sweep->stand;
    sweep->stand = sweep->grid->entries[stand].next;
    return stand;
}

/* The side's nearest stand within `reach` of a place; NONE if none is. */
int32_t nearest_stand(const struct board *board, int32_t side, struct point at,
                      int32_t reach);

/* Whether a stand of any other unit, of either side, is. */
bool others_within(const struct board *board, int32_t unit, struct point at,
                   int32_t reach);

/* The spotted enemy unit or the marker nearest to a unit's stands, or to a marker. */
struct neighbour {
    struct ref ref; /* nothing, if none is within reach */
    struct point at;
    int32_t distance;
};
struct neighbour nearest_enemy(const struct board *board, struct ref subject,
                               int32_t reach);

/* The same, but for stands that do not block it. */
struct neighbour nearest_blocker(const struct board *board, struct ref subject,
                                 int32_t reach);

/* This list and the next are in rising order. */
struct index_list stands_in_box(struct arena *arena, const struct board *board,
                                int32_t side, struct box box);

/* The enemy units with a spotted stand within `reach` of one of the unit's. */
struct index_list enemies_within(struct arena *arena, const struct board *board,
                                 int32_t unit, int32_t reach);

#endif
