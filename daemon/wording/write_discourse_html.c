/* A category that mirrors a mailing list shows a mail's text as it was typed, with no
 * Markdown. But Discourse prefers the HTML part, and reads the words of that as
 * Markdown, so this carries the same source in the few tags that it leaves alone. */
#include <string.h>

#include "daemon/wording/writers.h"

const char *write_discourse_html(struct arena *arena, const char *markdown)
{
    struct text out = text_new(arena);
    const char *fence = NULL;
    bool in_paragraph = false;
    text_add(&out, "<!DOCTYPE html>\n<html><body>\n");
    for (char *rest = arena_string(arena, markdown); rest != NULL;) {
        const char *const line = strsep(&rest, "\n");
        const bool opens_fence = fence == NULL && string_starts_with(line, "```");
        if (in_paragraph) {
            in_paragraph = *line != '\0' && !opens_fence;
            text_add(&out, in_paragraph ? "<br>\n" : "</p>\n");
        } else if (fence == NULL && *line != '\0' && !opens_fence) {
            in_paragraph = true;
            text_add(&out, "<p>");
        }
        if (opens_fence) {
            fence = arena_substring(arena, line, strspn(line, "`"));
            text_add(&out, "<pre><code class=\"lang-text\">");
        } else if (fence != NULL && string_equals(line, fence)) {
            fence = NULL;
            text_truncate(&out, out.length - 1);
            text_add(&out, "</code></pre>\n");
        } else {
            html_add_escaped(&out, line);
            text_add(&out, fence != NULL ? "\n" : "");
        }
    }
    text_add(&out, in_paragraph ? "</p>\n</body></html>\n" : "</body></html>\n");
    return out.data;
}
