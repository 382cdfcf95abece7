#include "daemon/cli/watcher_options.h"

#include "daemon/config/webhook.h"
#include "daemon/report/sections/report.h"

static bool read_forum(const struct invocation *call, struct watcher_rows *watchers,
                       struct fault *fault)
{
    const char *const address = invocation_option(call, "forum");
    const char *const written = invocation_option(call, "forum-format");
    enum format format = FORMAT_TEXT;
    if (written != NULL &&
        (!format_named(written, &format) || format > LAST_FORMAT_OF_POSTS)) {
        return FAIL(fault,
                    "--forum-format is text, html, markdown, bbcode or discourse, not "
                    "\"%s\"",
                    written);
    }
    if (address == NULL) {
        return written == NULL || FAIL(fault, "--forum-format needs --forum");
    }
    *ARENA_PUSH(call->arena, watchers->items, watchers->count) =
        (struct watcher_row){.address = address,
                             .kind = WATCHER_FORUM,
                             .format = written != NULL ? format_name(format) : NULL};
    return true;
}

bool invocation_watchers(const struct invocation *call, struct watcher_rows *watchers,
                         struct fault *fault)
{
    if (!read_forum(call, watchers, fault)) {
        return false;
    }
    for (int32_t i = 0; i < call->option_count; i++) {
        const struct given_option *const option = &call->options[i];
        enum webhook_kind kind = WEBHOOK_JSON;
        const char *url = NULL;
        if (string_equals(option->name, "watch")) {
            *ARENA_PUSH(call->arena, watchers->items, watchers->count) =
                (struct watcher_row){.address = option->value, .kind = WATCHER_PERSON};
        }
        if (!string_equals(option->name, "webhook") ||
            string_equals(option->value, NO_WEBHOOK)) {
            continue;
        }
        if (!webhook_read(option->value, &kind, &url, fault)) {
            return false;
        }
        *ARENA_PUSH(call->arena, watchers->items, watchers->count) =
            (struct watcher_row){.address = option->value, .kind = WATCHER_WEBHOOK};
    }
    return true;
}
