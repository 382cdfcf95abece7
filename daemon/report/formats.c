/* A report in the format that was asked for. */
#include <strings.h>

#include <glib.h>

#include "daemon/report/json/json.h"
#include "daemon/report/map/map.h"
#include "daemon/report/pages/pages.h"
#include "daemon/wording/writers.h"

static const char *const NAMES[FORMAT_COUNT] = {
    [FORMAT_TEXT] = "text",
    [FORMAT_HTML] = "html",
    [FORMAT_MARKDOWN] = "markdown",
    [FORMAT_BBCODE] = "bbcode",
    [FORMAT_DISCOURSE] = "discourse",
    [FORMAT_JSON] = "json",
    [FORMAT_PNG] = "png",
    [FORMAT_PAD] = "pad",
    [FORMAT_REPLAY] = "replay",
};

bool format_named(const char *name, enum format *format)
{
    for (enum format each = 0; each < FORMAT_COUNT; each++) {
        if (strcasecmp(name, NAMES[each]) == 0) {
            *format = each;
            return true;
        }
    }
    return false;
}

const char *format_name(enum format format)
{
    return NAMES[format];
}

const char *format_write(struct arena *arena, enum format format,
                         const struct document *document)
{
    switch (format) {
    case FORMAT_HTML:
        return write_html(arena, document);
    case FORMAT_MARKDOWN:
        return write_markdown(arena, document);
    case FORMAT_BBCODE:
        return write_bbcode(arena, document);
    case FORMAT_DISCOURSE:
        return write_discourse(arena, document);
    default:
        return write_text(arena, document);
    }
}

/* So that a page on its own still has its map. NULL if there is none. */
static const char *png_address(struct arena *arena, struct bytes png)
{
    if (png.length == 0) {
        return NULL;
    }
    g_autofree char *encoded = g_base64_encode((const guchar *)png.data, png.length);
    return string_format(arena, "data:image/png;base64,%s", encoded);
}

static const char *written_document(const struct wording *wording,
                                    const struct view *view,
                                    const struct report_facts *facts,
                                    enum format format)
{
    struct enclosures enclosures = {0};
    if (format == FORMAT_HTML && facts->maps) {
        enclosures.picture = png_address(wording->arena, map_png(wording, view));
    }
    return format_write(wording->arena, format,
                        report_document(wording, view, facts, enclosures));
}

static bool check_format(const struct view *view, const struct report_facts *facts,
                         enum format format, struct fault *fault)
{
    const bool is_over = view->game.board.phase == PHASE_OVER;
    if (format == FORMAT_PAD && view->seat == NONE) {
        return FAIL(fault, "an order pad is for a seat, not for the public");
    }
    if (format == FORMAT_PAD && is_over) {
        return FAIL(fault, "the game is over, so there are no orders to give");
    }
    if (format == FORMAT_REPLAY && facts->history_count == 0) {
        return FAIL(fault, "a replay shows every secret, so it comes only with the "
                           "last turn of a finished game");
    }
    return true;
}

bool report_write(const struct wording *wording, const struct view *view,
                  const struct report_facts *facts, enum format format,
                  struct bytes *written, struct fault *fault)
{
    struct arena *arena = wording->arena;
    const struct report_facts kept = facts_for(arena, view, facts);
    if (!check_format(view, &kept, format, fault)) {
        return false;
    }
    switch (format) {
    case FORMAT_PNG:
        *written = map_png(wording, view);
        return written->length > 0 || FAIL(fault, "the map could not be drawn");
    case FORMAT_PAD:
        *written = string_bytes(pad_page(wording, view, &kept));
        break;
    case FORMAT_REPLAY:
        *written = string_bytes(replay_page(wording, &kept));
        break;
    case FORMAT_JSON:
        *written = string_bytes(string_format(
            arena, "%s\n",
            json_written(arena, report_json(wording, view, &kept), JSON_INDENT(1))));
        break;
    default:
        *written = string_bytes(written_document(wording, view, &kept, format));
    }
    return true;
}
