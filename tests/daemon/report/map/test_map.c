#include "tests/support/testing.h"

#include <png.h>
#include <stdlib.h>

#include "daemon/os/assets.h"
#include "daemon/report/drawing/png_file.h"
#include "daemon/report/drawing/svg.h"
#include "daemon/report/map/map.h"
#include "daemon/report/map/scene.h"
#include "rules/model/unit.h"
#include "tests/support/dispatch.h"

enum { RED, BLUE, MOST_MAP_BYTES = 110 * 1000, MOST_CROWDED_BYTES = 150 * 1000 };

struct pixels {
    png_image image;
    const uint8_t *rgb;
};

static struct pixels decoded(struct arena *arena, struct bytes file)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file.data, file.length));
    image.format = PNG_FORMAT_RGB;
    uint8_t *rgb = ARENA_ARRAY(arena, uint8_t, (size_t)3 * image.width * image.height);
    assert_true(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    return (struct pixels){image, rgb};
}

static const uint8_t *pixel_at(const struct pixels *pixels, const struct scene *scene,
                               struct point place)
{
    const struct xy at = projected(scene->projection, place);
    const double scale = pixels->image.width / scene->size.x;
    return &pixels->rgb[3 * ((size_t)(at.y * scale) * pixels->image.width +
                             (size_t)(at.x * scale))];
}

static int brightness(const uint8_t *pixel)
{
    return (pixel[0] * 2 + pixel[1] * 7 + pixel[2]) / 10;
}

static const char *svg_of(struct arena *arena, const struct scene *scene)
{
    struct text all = text_new(arena);
    for (enum scene_layer layer = 0; layer < LAYER_COUNT; layer++) {
        text_add(&all, layer_svg(arena, &scene->layers[layer]));
    }
    return all.data;
}

static void assert_names_apart(const struct scene *scene)
{
    for (int32_t i = 0; i < scene->name_count; i++) {
        const struct frame a = scene->names[i];
        for (int32_t j = 0; j < i; j++) {
            const struct frame b = scene->names[j];
            assert_true(a.high.x < b.low.x || b.high.x < a.low.x ||
                        a.high.y < b.low.y || b.high.y < a.low.y);
        }
    }
}

static void assert_turn_drawn(const struct dispatch *game, struct order_list orders)
{
    const struct wording wording = {arena_new(), game->wording.templates};
    const struct view *view = dispatch_view(game, dispatch_mover(game));
    const struct board *board = &view->game.board;
    const struct scene *scene = scene_of_turn(&wording, view);
    const char *names = layer_svg(wording.arena, &scene->layers[LAYER_NAMES]);
    assert_names_apart(scene);
    assert_names_apart(scene_of_orders(&wording, view, orders));
    assert_lacks(svg_of(wording.arena, scene), "picture.");
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit_on_table(board, unit)) {
            assert_contains(names,
                            string_format(wording.arena, "data-tag='u%d'", unit));
        }
    }
    if (board->turn % 6 == 3) {
        assert_in_range(map_png(&wording, view).length, 1, MOST_MAP_BYTES);
        assert_in_range(map_of_orders_png(&wording, view, orders).length, 1,
                        MOST_MAP_BYTES);
    }
    arena_free(wording.arena);
}

static void every_shipped_game_is_drawn_with_every_unit_named(void **state)
{
    int games = 0;
    for (const struct asset *asset = assets; asset->path != NULL; asset++) {
        if (string_starts_with(asset->path, "rules/scenarios/")) {
            struct dispatch *game = dispatch_begin(*state, asset->path, 3);
            while (game->latest.game.board.phase != PHASE_OVER) {
                const struct order_list orders = dispatch_random_orders(game);
                assert_turn_drawn(game, orders);
                dispatch_resolve(game, orders);
            }
            games++;
        }
    }
    assert_true(games >= 6);
}

static void the_same_view_gives_the_same_bytes(void **state)
{
    const struct dispatch *game =
        dispatch_begin(*state, "tests/scenarios/bridge.ini", 1);
    const struct bytes first = map_png(&game->wording, dispatch_view(game, RED));
    map_png(&game->wording, dispatch_view(game, BLUE));
    const struct bytes again = map_png(&game->wording, dispatch_view(game, RED));
    assert_int_equal(first.length, again.length);
    assert_memory_equal(first.data, again.data, first.length);
}

/* A compressor may hash its own address, which shows at only a few places in memory,
 * and soonest in a small picture. */
static void a_file_is_the_same_wherever_it_is_packed(void **state)
{
    enum { WIDTH = 40, HEIGHT = 5, PLACES = 2000, SPACER_BYTES = 64 * 1024 };
    uint8_t rows[HEIGHT][WIDTH + 1] = {{0}};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 1; x <= WIDTH; x++) {
            rows[y][x] = (uint8_t)(x < 20 ? 1 : 2 + (x + y) % 3);
        }
    }
    const struct indexed picture = {
        .width = WIDTH, .height = HEIGHT, .rows = &rows[0][0], .colour_count = 5};
    const struct bytes first = png_file(*state, picture, 0);
    void *spacers[PLACES];
    int differed = 0;
    for (int i = 0; i < PLACES; i++) {
        spacers[i] = malloc(SPACER_BYTES);
        const struct bytes again = png_file(*state, picture, 0);
        differed += again.length != first.length ||
                    memcmp(again.data, first.data, first.length) != 0;
    }
    for (int i = 0; i < PLACES; i++) {
        free(spacers[i]);
    }
    assert_int_equal(differed, 0);
}

static void things_are_painted_where_they_are(void **state)
{
    const struct dispatch *game =
        dispatch_begin(*state, "tests/scenarios/bridge.ini", 1);
    const struct view *view = dispatch_view(game, RED);
    const struct scene *scene = scene_of_turn(&game->wording, view);
    const struct pixels pixels = decoded(*state, map_png(&game->wording, view));
    const uint8_t *grass =
        pixel_at(&pixels, scene, (struct point){5 * INCH, 45 * INCH});
    const uint8_t *water =
        pixel_at(&pixels, scene, (struct point){INCH * 33 / 2, INCH * 59 / 2});
    assert_true(grass[1] > grass[0] && grass[1] > grass[2]);
    assert_true(water[2] > water[0] + 40);
    /* Beside the cross on a stand. The sides differ even to an eye that sees only grey.
     */
    const int32_t beside = INCH * 2 / 5;
    const uint8_t *red =
        pixel_at(&pixels, scene, (struct point){24 * INCH + beside, 5 * INCH});
    const uint8_t *blue =
        pixel_at(&pixels, scene, (struct point){24 * INCH + beside, 55 * INCH});
    assert_true(red[0] > red[2] + 80 && blue[2] > blue[0]);
    assert_true(brightness(blue) > brightness(red) + 100);
}

static void the_turn_is_shown_as_arrows_and_the_legend_follows(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/bridge.ini", 7);
    assert_lacks(
        svg_of(*state, scene_of_turn(&game->wording, dispatch_view(game, RED))),
        ">move<");
    dispatch_play(game, "1st force-march 24,28");
    dispatch_play(game, "Grenadiers force-march 24,32");
    dispatch_play(game, "1st move 24,28\n1st fire at Grenadiers");
    const struct scene *scene =
        scene_of_turn(&game->wording, dispatch_view(game, BLUE));
    assert_contains(layer_svg(*state, &scene->layers[LAYER_MOVES]), "data-tag='e0'");
    assert_contains(layer_svg(*state, &scene->layers[LAYER_ATTACKS]),
                    "stroke-dasharray");
    const char *legend = layer_svg(*state, &scene->layers[LAYER_CAPTION]);
    assert_contains(legend, ">move<");
    assert_contains(legend, ">fire<");
    assert_contains(legend, ">objective held<");
    assert_lacks(legend, ">assault<");
}

static void only_the_owner_sees_which_markers_are_real(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "ambush", 1);
    dispatch_play(game, "");
    assert_contains(
        svg_of(*state, scene_of_turn(&game->wording, dispatch_view(game, 1))),
        ">Deployment: column<");
    dispatch_play(game, "");
    dispatch_play(game, "");
    const char *own =
        svg_of(*state, scene_of_turn(&game->wording, dispatch_view(game, 0)));
    const char *other =
        svg_of(*state, scene_of_turn(&game->wording, dispatch_view(game, 1)));
    assert_contains(own, " Wolves<");
    assert_contains(own, ">dummy<");
    assert_contains(other, ">marker<");
    assert_lacks(other, "Wolves");
    assert_lacks(other, "dummy");
}

static void a_receipt_closes_in_on_its_orders(void **state)
{
    const struct dispatch *game =
        dispatch_begin(*state, "tests/scenarios/bridge.ini", 1);
    const struct point far = {10 * INCH, 15 * INCH};
    struct order order = {
        .kind = ORDER_MOVE, .subject = unit_ref(1), .places = {&far, 1}};
    const struct order_list orders = {&order, 1};
    const char *svg = svg_of(
        *state, scene_of_orders(&game->wording, dispatch_view(game, RED), orders));
    assert_true(map_shows_orders(orders));
    assert_contains(svg, ">2nd<");
    assert_contains(svg, ">still to go<");
    assert_lacks(svg, ">Grenadiers<");
    order = (struct order){.kind = ORDER_HOLD, .subject = unit_ref(1)};
    assert_false(map_shows_orders(orders));
}

static void six_hundred_units_fit_in_a_mail(void **state)
{
    struct dispatch *game = dispatch_firing_lines(*state, 300);
    dispatch_play(game, "");
    const struct view *view = dispatch_view(game, RED);
    const struct scene *scene = scene_of_turn(&game->wording, view);
    assert_names_apart(scene);
    assert_true(scene->name_count + scene->names_left_out >= 500);
    assert_in_range(map_png(&game->wording, view).length, 1, MOST_CROWDED_BYTES);
}

static void odd_tables_and_long_names_are_drawn(void **state)
{
    static const char *const TABLES[] = {"12 x 240", "240 x 12", "12 x 12",
                                         "240 x 240"};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        const struct dispatch *game = dispatch_begin_text(
            *state,
            string_format(
                *state,
                "[scenario]\ntitle = T\nrulebook = rounds\nmeasure = inches\n"
                "table = %s\nturns-each = 1\nfirst = a\n"
                "[side a]\nedge = south\nseats = a\n"
                "[side b]\nedge = north\nseats = b\n"
                "[unit The Queen's Own Very Long Named Z\xc3\xbcrich Rifles]\n"
                "seat = a\nstands = 1 rifles\nat = 1,1\n"
                "[unit B]\nseat = b\nstands = 1 rifles\nat = 11,11\n",
                TABLES[i]),
            1);
        const struct view *view = dispatch_view(game, RED);
        assert_contains(svg_of(*state, scene_of_turn(&game->wording, view)),
                        "\xe2\x80\xa6<");
        assert_in_range(decoded(*state, map_png(&game->wording, view)).image.height,
                        200, 1700);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_shipped_game_is_drawn_with_every_unit_named),
        ARENA_TEST(the_same_view_gives_the_same_bytes),
        ARENA_TEST(a_file_is_the_same_wherever_it_is_packed),
        ARENA_TEST(things_are_painted_where_they_are),
        ARENA_TEST(the_turn_is_shown_as_arrows_and_the_legend_follows),
        ARENA_TEST(only_the_owner_sees_which_markers_are_real),
        ARENA_TEST(a_receipt_closes_in_on_its_orders),
        ARENA_TEST(six_hundred_units_fit_in_a_mail),
        ARENA_TEST(odd_tables_and_long_names_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
