#include "daemon/wording/roster.h"

#include "rules/model/unit.h"

static void add_status(struct roster_entry *entry, const char *word)
{
    if (word != NULL) {
        entry->status[entry->status_count++] = word;
    }
}

static void list_status(const struct unit *unit, struct roster_entry *entry)
{
    static const char *const presences[] = {
        [PRESENCE_UNPLACED] = "unplaced",   [PRESENCE_HIDDEN] = "hidden",
        [PRESENCE_RESERVE] = "reserve",     [PRESENCE_MOUNTED] = "mounted",
        [PRESENCE_DESTROYED] = "destroyed", [PRESENCE_LAST_SEEN] = "last-seen",
    };
    add_status(entry, presences[unit->presence]);
    if (unit->presence == PRESENCE_DESTROYED) {
        return;
    }
    add_status(entry, unit->garrison != NONE ? "garrison" : NULL);
    for (uint32_t bit = 0; status_words[bit] != NULL; bit++) {
        add_status(entry, (unit->status >> bit & 1U) != 0 ? status_words[bit] : NULL);
    }
}

static void find_place(const struct board *board, struct roster_entry *entry)
{
    const struct unit *unit = &board->units[entry->unit];
    if (entry->marker != NONE) {
        entry->has_place = board->markers[entry->marker].state == MARKER_ON_TABLE;
        entry->at = board->markers[entry->marker].at;
        return;
    }
    const bool is_mounted = unit->presence == PRESENCE_MOUNTED;
    const struct unit *placed = is_mounted ? &board->units[unit->transport] : unit;
    entry->has_place = placed->presence == PRESENCE_ON_TABLE ||
                       placed->presence == PRESENCE_DESTROYED ||
                       placed->presence == PRESENCE_LAST_SEEN;
    entry->at = unit->profile->is_guessed ? unit->profile->stated : placed->at;
}

/* By unit: its marker, or NONE. */
static int32_t *markers_by_unit(struct arena *arena, const struct game *game)
{
    int32_t *markers = ARENA_ARRAY(arena, int32_t, game->board.unit_count);
    for (int32_t unit = 0; unit < game->board.unit_count; unit++) {
        markers[unit] = NONE;
    }
    for (int32_t marker = 0; marker < game->board.marker_count; marker++) {
        const struct ref unit = game->secrets.markers[marker].unit;
        if (unit.kind == REF_UNIT && game->board.markers[marker].state != MARKER_GONE) {
            markers[unit.index] = marker;
        }
    }
    return markers;
}

struct roster roster_of(struct arena *arena, const struct view *view)
{
    const struct board *board = &view->game.board;
    const int32_t *markers = markers_by_unit(arena, &view->game);
    struct roster roster = {ARENA_ARRAY(arena, struct roster_entry, board->unit_count),
                            0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].presence != PRESENCE_UNKNOWN) {
            struct roster_entry *entry = &roster.entries[roster.count++];
            entry->unit = unit;
            entry->marker = markers[unit];
            find_place(board, entry);
            list_status(&board->units[unit], entry);
        }
    }
    return roster;
}

int32_t unit_tally(const struct board *board, int32_t unit, struct stand_tally *tallies)
{
    int32_t count = 0;
    FOR_EACH_STAND (stand, board, unit) {
        int32_t i = 0;
        while (i < count && tallies[i].type != board->stands[stand].type) {
            i++;
        }
        if (i == count) {
            tallies[count++] = (struct stand_tally){board->stands[stand].type, 0};
        }
        tallies[i].count++;
    }
    return count;
}

const char *say_objective(const struct wording *wording, const struct board *board,
                          int32_t objective)
{
    const struct objective_plan *plan = &board->scenario->objectives[objective];
    return plan->points == 1 ? plan->name
                             : SAY(wording, "score.objective", "objective", plan->name,
                                   "points", say_number(wording, plan->points));
}
