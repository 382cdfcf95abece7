#include "daemon/report/sections/text_map.h"

#include <string.h>

#include "daemon/wording/plain.h"
#include "daemon/wording/words.h"
#include "rules/advice/horizon.h"
#include "rules/model/unit.h"

/* A cell is two characters wide, and so about square. */
enum { MOST_ACROSS = 18, MOST_UP = 30, MAP_WIDTH = 42, LABEL_EVERY = 3, LETTERS = 26 };

static const char SYMBOLS[LOOK_COUNT] = {
    [TERRAIN_ROAD] = '+',   [TERRAIN_WOODS] = '%',    [TERRAIN_ROUGH] = ':',
    [TERRAIN_HILL] = '^',   [TERRAIN_BUILDING] = '#', [TERRAIN_WATER] = '~',
    [TERRAIN_CLIFF] = '/',  [TERRAIN_WALL] = '-',     [TERRAIN_WIRE] = '"',
    [TERRAIN_TRENCH] = '_', [TERRAIN_SANDBAGS] = '=', [TERRAIN_BUNKER] = '@',
    [TERRAIN_OPEN] = '\'',  [LOOK_HEDGE] = '&',       [LOOK_CROPS] = '|',
    [LOOK_FORD] = '(',      [LOOK_MINEFIELD] = '!',   [LOOK_STREAM] = ',',
    [LOOK_MARSH] = ';',
};

static const char BLOT[] = "\\";

struct cell {
    char ground;
    char pieces[2];
    bool has_objective;
    bool is_shaded;
};

/* Cell 0,0 is centred on the place 0,0, so that a label names its cell's middle. */
struct grid {
    const struct wording *wording;
    const struct board *board;
    int32_t step;
    int32_t columns;
    int32_t rows;
    struct cell *cells;
    char symbols[LIMIT_GROUNDS];
};

static int32_t step_for(const struct scenario *scenario)
{
    static const int32_t steps[] = {1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40};
    int32_t step = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        step = steps[i] * measure_length(scenario->measure);
        if (scenario->size.x <= step * MOST_ACROSS &&
            scenario->size.y <= step * MOST_UP) {
            break;
        }
    }
    return step;
}

static int32_t nearest(const struct grid *grid, int32_t length, int32_t count)
{
    const int32_t index = length < 0 ? 0 : (length + grid->step / 2) / grid->step;
    return index < count ? index : count - 1;
}

static struct cell *cell_at(const struct grid *grid, struct point at)
{
    return &grid->cells[nearest(grid, at.y, grid->rows) * grid->columns +
                        nearest(grid, at.x, grid->columns)];
}

static char symbol_of(const struct grid *grid, const struct terrain *piece)
{
    return grid->symbols[piece->ground - grid->board->scenario->rulebook.grounds];
}

/* Kinds that look alike are told apart while the spare signs last. */
static void choose_symbols(struct grid *grid)
{
    const struct board *board = grid->board;
    const char *spare = "$?)<>{}\\";
    bool is_taken[LOOK_COUNT] = {false};
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct ground *ground = board->terrain[i].ground;
        char *symbol = &grid->symbols[ground - board->scenario->rulebook.grounds];
        if (*symbol == '\0') {
            const char *source =
                is_taken[ground->look] && *spare ? spare++ : &SYMBOLS[ground->look];
            *symbol = *source;
            is_taken[ground->look] = true;
        }
    }
}

static void trace(const struct grid *grid, const struct terrain *piece)
{
    const struct path path = piece->outline;
    for (int32_t i = 0; i < path.count - piece->is_line; i++) {
        const struct point from = path.points[i];
        const struct point to = path.points[(i + 1) % path.count];
        const int32_t length = distance_between(from, to);
        for (int32_t along = 0; along < length; along += grid->step / 2) {
            cell_at(grid, point_toward(from, to, along))->ground =
                symbol_of(grid, piece);
        }
        cell_at(grid, to)->ground = symbol_of(grid, piece);
    }
}

/* False if the shape is so thin that it slips between the cells' middles. */
static bool fill(const struct grid *grid, const struct terrain *piece)
{
    const struct box bounds = piece->bounds;
    bool filled = false;
    for (int32_t row = nearest(grid, bounds.low.y, grid->rows);
         row <= nearest(grid, bounds.high.y, grid->rows); row++) {
        for (int32_t column = nearest(grid, bounds.low.x, grid->columns);
             column <= nearest(grid, bounds.high.x, grid->columns); column++) {
            const struct point middle = {column * grid->step, row * grid->step};
            if (shape_contains(piece->outline, middle)) {
                cell_at(grid, middle)->ground = symbol_of(grid, piece);
                filled = true;
            }
        }
    }
    return filled;
}

static void draw_terrain(struct grid *grid)
{
    static const int32_t bottom_up[LOOK_COUNT] = {
        TERRAIN_OPEN,   TERRAIN_HILL,     LOOK_CROPS,       TERRAIN_ROUGH,
        LOOK_MARSH,     TERRAIN_WOODS,    LOOK_STREAM,      TERRAIN_WATER,
        LOOK_FORD,      TERRAIN_CLIFF,    LOOK_HEDGE,       TERRAIN_ROAD,
        TERRAIN_WALL,   TERRAIN_BUILDING, TERRAIN_SANDBAGS, TERRAIN_WIRE,
        LOOK_MINEFIELD, TERRAIN_TRENCH,   TERRAIN_BUNKER,
    };
    choose_symbols(grid);
    for (size_t layer = 0; layer < COUNT_OF(bottom_up); layer++) {
        for (int32_t i = 0; i < grid->board->terrain_count; i++) {
            const struct terrain *piece = &grid->board->terrain[i];
            if (piece->ground->look == bottom_up[layer] &&
                (piece->is_line ||
                 (piece->kind == TERRAIN_WALL && !ground_is_standard(piece->ground)) ||
                 !fill(grid, piece))) {
                trace(grid, piece);
            }
        }
    }
}

static void put_piece(struct cell *cell, char letter)
{
    if (cell->pieces[0] == '\0') {
        cell->pieces[0] = letter;
    } else if (cell->pieces[0] != letter) {
        cell->pieces[1] = letter;
    }
}

/* Adds to the key, on the line in hand if there is room. */
static void add_to_key(struct text *key, const char *symbol, const char *meaning)
{
    const char *entry = string_format(key->arena, "%s %s", symbol, meaning);
    const char *line = key->data + key->length;
    while (line > key->data && line[-1] != '\n') {
        line--;
    }
    if (*line != '\0') {
        const int32_t width =
            plain_width(string_bytes(line)) + 2 + plain_width(string_bytes(entry));
        text_add(key, width > MAP_WIDTH ? "\n" : "  ");
    }
    text_add(key, entry);
}

static void end_key_line(struct text *key)
{
    if (key->length > 0 && key->data[key->length - 1] != '\n') {
        text_add_char(key, '\n');
    }
}

/* One side has the capitals. Units past the alphabet share its last letter. */
static void draw_units(const struct grid *grid, int32_t side, struct text *key)
{
    const struct board *board = grid->board;
    int32_t count = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (!unit_on_table(board, unit) || board->units[unit].side != side) {
            continue;
        }
        const int32_t rank = count < LETTERS ? count : LETTERS - 1;
        const char letter[] = {(char)((side == 0 ? 'A' : 'a') + rank), '\0'};
        FOR_EACH_STAND (stand, board, unit) {
            put_piece(cell_at(grid, board->stands[stand].at), letter[0]);
        }
        if (count == 0) {
            text_addf(key, "%s:", board->scenario->sides[side].name);
        }
        if (count++ < LETTERS) {
            add_to_key(key, letter,
                       rank < LETTERS - 1 ? board->units[unit].profile->name
                                          : SAY(grid->wording, "map.others"));
        }
    }
    end_key_line(key);
}

static void draw_markers(const struct grid *grid, struct text *key)
{
    bool any = false;
    for (int32_t i = 0; i < grid->board->marker_count; i++) {
        if (grid->board->markers[i].state == MARKER_ON_TABLE) {
            struct cell *cell = cell_at(grid, grid->board->markers[i].at);
            const bool is_free = cell->pieces[0] == '\0';
            cell->pieces[is_free ? 0 : 1] = '?';
            if (is_free && i < 9) {
                cell->pieces[1] = (char)('1' + i);
            }
            any = true;
        }
    }
    for (int32_t i = 0; i < grid->board->unit_count; i++) {
        if (grid->board->units[i].presence == PRESENCE_LAST_SEEN) {
            put_piece(cell_at(grid, grid->board->units[i].at), '?');
            any = true;
        }
    }
    if (any) {
        add_to_key(key, "?",
                   SAY(grid->wording, grid->board->scenario->double_blind
                                          ? "map.last-seen"
                                          : "map.marker"));
    }
}

static void draw_objectives(const struct grid *grid, struct text *key)
{
    bool any = false;
    for (int32_t i = 0; i < grid->board->objective_count; i++) {
        if (grid->board->objectives[i].placed) {
            cell_at(grid, grid->board->objectives[i].at)->has_objective = true;
            any = true;
        }
    }
    if (any) {
        add_to_key(key, "*", SAY(grid->wording, "map.objective"));
    }
}

/* Over the ground, in each cell whose middle it covers, and in its own. */
static void draw_smoke(const struct grid *grid, struct text *key)
{
    const struct board *board = grid->board;
    for (int32_t i = 0; i < board->cloud_count; i++) {
        const struct point at = board->clouds[i].at;
        cell_at(grid, at)->ground = ']';
        for (int32_t cell = 0; cell < grid->rows * grid->columns; cell++) {
            const struct point middle = {cell % grid->columns * grid->step,
                                         cell / grid->columns * grid->step};
            if (within(at, middle, board_numbers(board)->smoke_radius)) {
                grid->cells[cell].ground = ']';
            }
        }
    }
    if (board->cloud_count > 0) {
        add_to_key(key, "]", SAY(grid->wording, "picture.sign.smoke"));
    }
}

static void list_terrain(const struct grid *grid, struct text *key)
{
    bool listed[LIMIT_GROUNDS] = {false};
    for (int32_t i = 0; i < grid->board->terrain_count; i++) {
        const struct terrain *piece = &grid->board->terrain[i];
        const ptrdiff_t kind = piece->ground - grid->board->scenario->rulebook.grounds;
        if (!listed[kind]) {
            listed[kind] = true;
            add_to_key(key, (const char[]){symbol_of(grid, piece), '\0'},
                       say_ground(grid->wording, piece->ground));
        }
    }
}

static void add_cell(struct text *out, const struct cell *cell)
{
    char shown[] = ". ";
    if (cell->ground != '\0') {
        memset(shown, cell->ground, 2);
    }
    if (cell->is_shaded) {
        memset(shown + (cell->ground != '\0'), BLOT[0], cell->ground != '\0' ? 1 : 2);
    }
    if (cell->has_objective) {
        shown[cell->pieces[0] != '\0'] = '*';
    }
    for (size_t i = 0; i < 2 && cell->pieces[i] != '\0'; i++) {
        shown[i] = cell->pieces[i];
    }
    text_add(out, shown);
}

static void end_line(struct text *out)
{
    while (out->data[out->length - 1] == ' ') {
        text_truncate(out, out->length - 1);
    }
    text_add_char(out, '\n');
}

static void add_scale(struct text *out, const struct grid *grid)
{
    text_add(out, "    ");
    for (int32_t column = 0; column < grid->columns; column += LABEL_EVERY) {
        text_addf(out, "%-*s", 2 * LABEL_EVERY,
                  say_figure(grid->wording, grid->board, column * grid->step));
    }
    end_line(out);
}

static void add_grid(struct text *out, const struct grid *grid)
{
    add_scale(out, grid);
    for (int32_t row = grid->rows - 1; row >= 0; row--) {
        text_addf(out, "%3s ",
                  say_figure(grid->wording, grid->board, row * grid->step));
        for (int32_t column = 0; column < grid->columns; column++) {
            add_cell(out, &grid->cells[row * grid->columns + column]);
        }
        end_line(out);
    }
    add_scale(out, grid);
}

static void blot_unseen(const struct grid *grid, const struct sight_map *sight,
                        bool keeps_ground, struct text *key)
{
    for (int32_t i = 0; i < grid->columns * grid->rows; i++) {
        const struct point at = {i % grid->columns * grid->step,
                                 i / grid->columns * grid->step};
        if (!sight_map_shows(sight, at)) {
            if (!keeps_ground) {
                grid->cells[i].ground = BLOT[0];
            }
            grid->cells[i].is_shaded = true;
        }
    }
    add_to_key(key, BLOT, SAY(grid->wording, "see.hidden"));
}

const char *text_map(const struct wording *wording, const struct view *view)
{
    return text_map_of_sight(wording, view, NULL);
}

const char *text_map_of_sight(const struct wording *wording, const struct view *view,
                              const struct sight_map *sight)
{
    const struct scenario *scenario = view->game.board.scenario;
    struct grid grid = {
        .wording = wording, .board = &view->game.board, .step = step_for(scenario)};
    grid.columns = scenario->size.x / grid.step + 1;
    grid.rows = scenario->size.y / grid.step + 1;
    grid.cells = ARENA_ARRAY(wording->arena, struct cell, grid.columns * grid.rows);

    struct text key = text_new(wording->arena);
    draw_terrain(&grid);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        draw_units(&grid, side, &key);
    }
    draw_markers(&grid, &key);
    draw_objectives(&grid, &key);
    draw_smoke(&grid, &key);
    list_terrain(&grid, &key);
    if (sight != NULL) {
        blot_unseen(&grid, sight, false, &key);
    } else if (view_is_blind(view)) {
        const struct sight_map horizon =
            horizon_of(wording->arena, view, 2 * MOST_ACROSS);
        if (horizon.step > 0) {
            blot_unseen(&grid, &horizon, true, &key);
        }
    }
    end_key_line(&key);

    struct text out = text_new(wording->arena);
    add_grid(&out, &grid);
    text_addf(
        &out, "\n%s%s\n", key.data,
        SAY(wording, "map.scale", "step", say_length(wording, grid.board, grid.step)));
    return out.data;
}
