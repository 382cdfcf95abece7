/* A report in the format that was asked for. */
#include <strings.h>

#include "daemon/report/json.h"
#include "daemon/report/writers.h"

static const char *const NAMES[FORMAT_COUNT] = {
    [FORMAT_TEXT] = "text",         [FORMAT_HTML] = "html",
    [FORMAT_MARKDOWN] = "markdown", [FORMAT_BBCODE] = "bbcode",
    [FORMAT_JSON] = "json",         [FORMAT_PNG] = "png",
    [FORMAT_PAD] = "pad",           [FORMAT_REPLAY] = "replay",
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
    default:
        return write_text(arena, document);
    }
}

bool report_write(const struct voice *voice, const struct view *view,
                  const struct report_facts *facts, enum format format,
                  struct bytes *written, struct fault *fault)
{
    struct arena *arena = voice->arena;
    switch (format) {
    case FORMAT_JSON:
        *written = string_bytes(string_format(
            arena, "%s\n",
            json_written(arena, report_json(voice, view, facts), JSON_INDENT(1))));
        return true;
    case FORMAT_PNG:
    case FORMAT_PAD:
    case FORMAT_REPLAY:
        return FAIL(fault, "this build cannot write %s", format_name(format));
    default:
        *written = string_bytes(
            format_write(arena, format, report_document(voice, view, facts, NULL)));
        return true;
    }
}
