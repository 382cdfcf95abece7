#include "daemon/bot/plain.h"

#include "rules/unit.h"

void plain_write(struct sheet *sheet)
{
    const struct board *board = &sheet->view->game.board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct point at = board->units[unit].at;
        const struct objective *best = NULL;
        for (int32_t i = 0; i < board->objective_count; i++) {
            const struct objective *next = &board->objectives[i];
            if (best == NULL ||
                distance_squared(at, next->at) < distance_squared(at, best->at)) {
                best = next;
            }
        }
        if (best != NULL && board->units[unit].side == sheet->view->side &&
            unit_on_table(board, unit) && !within(at, best->at, 2 * INCH)) {
            sheet_add_place(sheet, unit_ref(unit), ORDER_MOVE, best->at);
        }
    }
}
