#include "rules/view/view.h"

#include "rules/view/blind_view.h"

static void unit_blank(struct board *board, int32_t unit,
                       const struct unit_profile *profile)
{
    struct unit *blank = &board->units[unit];
    for (int32_t i = 0; i < blank->stand_count; i++) {
        board->stands[blank->first_stand + i] = (struct stand){.unit = unit};
    }
    *blank = (struct unit){.profile = profile,
                           .side = blank->side,
                           .presence = PRESENCE_UNKNOWN,
                           .first_stand = blank->first_stand,
                           .garrison = NONE,
                           .transport = NONE};
}

/* Everyone saw which unit it was, and may still call it by the marker's name. */
static bool marker_was_revealed(const struct game *game, int32_t marker)
{
    const struct ref unit = game->secrets.markers[marker].unit;
    return game->board.markers[marker].state == MARKER_GONE && unit.kind == REF_UNIT &&
           game->board.units[unit.index].presence == PRESENCE_ON_TABLE;
}

static void game_censor(struct arena *arena, struct game *game, int32_t side)
{
    struct board *board = &game->board;
    struct unit_profile *blanks = ARENA_ARRAY(arena, struct unit_profile, SIDE_COUNT);
    for (int32_t owner = 0; owner < SIDE_COUNT; owner++) {
        blanks[owner] =
            (struct unit_profile){.name = "",
                                  .seat = board->scenario->sides[owner].first_seat,
                                  .garrison = NONE,
                                  .file = ""};
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == side) {
            continue;
        }
        game->secrets.units[unit] = (struct unit_secrets){0};
        if (board->units[unit].presence == PRESENCE_HIDDEN) {
            unit_blank(board, unit, &blanks[board->units[unit].side]);
        }
    }
    for (int32_t marker = 0; marker < board->marker_count; marker++) {
        if (board->markers[marker].side != side && !marker_was_revealed(game, marker)) {
            game->secrets.markers[marker] = (struct marker_secrets){0};
        }
    }
}

static bool is_for(const struct event *event, int32_t side)
{
    return event->audience == NONE || event->audience == side;
}

/* The same list if all may be seen, as is usual. */
static struct event_list events_for(struct arena *arena, struct event_list events,
                                    int32_t side)
{
    int32_t count = 0;
    for (int32_t i = 0; i < events.count; i++) {
        count += is_for(&events.items[i], side);
    }
    if (count == events.count) {
        return events;
    }
    struct event_list seen = {ARENA_ARRAY(arena, struct event, count), 0};
    for (int32_t i = 0; i < events.count; i++) {
        if (is_for(&events.items[i], side)) {
            seen.items[seen.count++] = events.items[i];
        }
    }
    return seen;
}

static struct roll_list rolls_told(const struct resolution *resolution)
{
    return resolution->game.board.fog != NULL ? resolution->all_rolls
                                              : resolution->rolls[STREAM_OPEN];
}

struct view view_of_all(struct arena *arena, const struct resolution *resolution)
{
    struct view view = {.seat = NONE,
                        .side = NONE,
                        .sees_all = true,
                        .whole = resolution,
                        .game = resolution->game,
                        .events = resolution->events,
                        .rolls = rolls_told(resolution)};
    view.game.board.fog = NULL;
    view.game = game_copy(arena, &view.game);
    return view;
}

struct view view_for(struct arena *arena, const struct resolution *resolution,
                     int32_t seat)
{
    const struct board *board = &resolution->game.board;
    struct view view = {
        .seat = seat, .side = seat == NONE ? NONE : board->scenario->seats[seat].side};
    if (board->fog == NULL || board->phase == PHASE_OVER) {
        view.events = events_for(arena, resolution->events, view.side);
        view.rolls = rolls_told(resolution);
    }
    if (board->fog != NULL) {
        blind_view_fill(arena, resolution, &view);
    } else {
        view.game = game_copy(arena, &resolution->game);
        game_censor(arena, &view.game, view.side);
    }
    return view;
}
