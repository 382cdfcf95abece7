#include "daemon/report/drawing/png.h"

#include <late/cairo.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "daemon/os/log.h"
#include "daemon/report/drawing/png_file.h"

static const char FONT[] = "DejaVu Sans";
static const char FONT_FILE[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";
static const double OUTLINE_SIZE = 32;

/* Both libraries cache fonts in ways that a leak checker cannot follow. */
static void fonts_release(void)
{
    cairo_debug_reset_static_data();
    FcFini();
}

static void fonts_release_at_exit(void)
{
    atexit(fonts_release);
}

/* By its file where Debian puts it: to find it by name, fontconfig must first read all
 * its settings, which takes half as long as drawing a map. */
static void choose_font(cairo_t *cairo)
{
    if (access(FONT_FILE, R_OK) != 0) {
        cairo_select_font_face(cairo, FONT, CAIRO_FONT_SLANT_NORMAL,
                               CAIRO_FONT_WEIGHT_BOLD);
        return;
    }
    FcPattern *pattern = allocated(FcPatternCreate());
    FcPatternAddString(pattern, FC_FILE, (const FcChar8 *)FONT_FILE);
    FcPatternAddInteger(pattern, FC_INDEX, 0);
    cairo_font_face_t *face = cairo_ft_font_face_create_for_pattern(pattern);
    cairo_set_font_face(cairo, face);
    cairo_font_face_destroy(face);
    FcPatternDestroy(pattern);
}

/* Gives the outlines of letters, at one size so that cairo keeps one font. Its surface
 * has no edge, past which cairo would drop them; and without hinting they are the same
 * whatever the host's desktop settings. */
static cairo_t *type_case_new(void)
{
    cairo_surface_t *boundless =
        cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *cairo = cairo_create(boundless);
    cairo_surface_destroy(boundless);
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fonts_release_at_exit);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    choose_font(cairo);
    cairo_set_font_size(cairo, OUTLINE_SIZE);
    return cairo;
}

static void use_colour(cairo_t *cairo, uint32_t colour)
{
    cairo_set_source_rgba(cairo, (colour >> 24U) / 255.0,
                          (colour >> 16U & 0xffU) / 255.0,
                          (colour >> 8U & 0xffU) / 255.0, (colour & 0xffU) / 255.0);
}

static void fill(cairo_t *cairo, struct ink ink)
{
    if (ink.fill != 0) {
        use_colour(cairo, ink.fill);
        cairo_fill_preserve(cairo);
    }
}

static void stroke(cairo_t *cairo, struct ink ink)
{
    if (ink.line != 0) {
        const double dashes[] = {ink.dash, ink.gap};
        use_colour(cairo, ink.line);
        cairo_set_line_width(cairo, ink.width);
        cairo_set_dash(cairo, dashes, ink.gap > 0 ? 2 : 0, 0);
        cairo_stroke_preserve(cairo);
    }
}

static void trace_lettering(cairo_t *cairo, cairo_t *type_case,
                            const struct lettering *lettering)
{
    cairo_text_extents_t extents;
    cairo_text_extents(type_case, lettering->words, &extents);
    if (extents.x_advance <= 0 || lettering->width <= 0) {
        return;
    }
    const double tall = lettering->size / OUTLINE_SIZE;
    const double wide = fmin(tall, lettering->width / extents.x_advance);
    cairo_matrix_t pose;
    cairo_matrix_init(&pose, wide, 0, 0, tall,
                      lettering->at.x - extents.x_advance * wide / 2,
                      lettering_baseline(lettering));
    cairo_new_path(type_case);
    cairo_move_to(type_case, 0, 0);
    cairo_text_path(type_case, lettering->words);
    cairo_path_t *outline = cairo_copy_path(type_case);
    cairo_save(cairo);
    cairo_transform(cairo, &pose);
    cairo_append_path(cairo, outline);
    cairo_restore(cairo);
    cairo_path_destroy(outline);
}

static void trace_step(cairo_t *cairo, const struct pen_step *step)
{
    switch (step->move) {
    case PEN_JUMP:
        cairo_move_to(cairo, step->at.x, step->at.y);
        break;
    case PEN_LINE:
        cairo_line_to(cairo, step->at.x, step->at.y);
        break;
    case PEN_CLOSE:
        cairo_close_path(cairo);
        break;
    case PEN_CIRCLE:
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, step->at.x, step->at.y, step->radius, 0, 2 * M_PI);
        break;
    }
}

static void paint_figure(cairo_t *cairo, cairo_t *type_case,
                         const struct figure *figure)
{
    cairo_new_path(cairo);
    if (figure->lettering.words != NULL) {
        trace_lettering(cairo, type_case, &figure->lettering);
        stroke(cairo, figure->ink);
        fill(cairo, figure->ink);
        return;
    }
    for (int32_t i = 0; i < figure->step_count; i++) {
        trace_step(cairo, &figure->steps[i]);
    }
    fill(cairo, figure->ink);
    stroke(cairo, figure->ink);
}

static cairo_status_t paint(cairo_surface_t *surface, const struct drawing *drawing,
                            double scale, enum shading shading)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    /* The fast rasteriser of cairo 1.16 writes past the end of a row whose every pixel
     * differs, as they may in a map that is shrunk. */
    cairo_set_antialias(cairo, shading == SHADING_COARSE ? CAIRO_ANTIALIAS_DEFAULT
                                                         : CAIRO_ANTIALIAS_FAST);
    cairo_t *type_case = type_case_new();
    use_colour(cairo, UINT32_MAX);
    cairo_paint(cairo);
    for (int32_t i = 0; i < drawing->layer_count; i++) {
        for (const struct figure *figure = drawing->layers[i].first; figure != NULL;
             figure = figure->next) {
            paint_figure(cairo, type_case, figure);
        }
    }
    const cairo_status_t status = cairo_status(cairo);
    cairo_destroy(type_case);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return status;
}

static struct bytes painted(struct arena *arena, const struct drawing *drawing,
                            int32_t width, enum shading shading, size_t most_bytes)
{
    const double scale = width / drawing->size.x;
    const int32_t height = (int32_t)(drawing->size.y * scale);
    struct arena *scratch = arena_new();
    /* Not zeroed, since it is painted all over. */
    uint32_t *pixels =
        allocated(malloc((size_t)width * (size_t)height * sizeof *pixels));
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24,
                                            width, height, width * (int)sizeof *pixels);
    const cairo_status_t status = paint(surface, drawing, scale, shading);
    cairo_surface_destroy(surface);
    struct bytes file = {"", 0};
    if (status == CAIRO_STATUS_SUCCESS) {
        const struct indexed picture =
            palette_reduce(scratch, pixels, width, height, shading);
        file = shading == SHADING_COARSE ? png_file_least(arena, picture)
                                         : png_file(arena, picture, most_bytes);
    } else {
        log_warning("cannot draw a map: %s", cairo_status_to_string(status));
    }
    free(pixels);
    arena_free(scratch);
    return file;
}

struct bytes drawing_png(struct arena *arena, const struct drawing *drawing,
                         int32_t width, size_t most_bytes)
{
    return painted(arena, drawing, width, SHADING_FINE, most_bytes);
}

struct bytes drawing_png_least(struct arena *arena, const struct drawing *drawing,
                               int32_t width)
{
    return painted(arena, drawing, width, SHADING_COARSE, 0);
}
