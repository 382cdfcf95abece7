#include "daemon/cli/series_options.h"

#include <glib.h>
#include <string.h>
#include <strings.h>

#include "daemon/cli/watcher_options.h"
#include "daemon/os/files.h"
#include "daemon/referee/club/standings.h"
#include "daemon/wording/writers.h"
#include "parser/text/decode.h"

enum { LARGEST_LIST = 64 * 1024 };

static bool read_page(const char *written, enum series_page *page, struct fault *fault)
{
    static const char *const names[] = {
        [PAGE_NOTHING] = "none", [PAGE_TABLES] = "tables", [PAGE_LINKS] = "links"};
    for (*page = PAGE_NOTHING; *page <= PAGE_LINKS; ++*page) {
        if (string_equals(written != NULL ? written : names[PAGE_TABLES],
                          names[*page])) {
            return true;
        }
    }
    return FAIL(fault, "--page is none, tables or links, not \"%s\"", written);
}

bool invocation_series(const struct invocation *call, struct series_plan *plan,
                       struct fault *fault)
{
    plan->host_plays = invocation_option(call, "host-plays");
    plan->has_own_webhooks = invocation_option(call, "webhook") != NULL;
    return invocation_turn_time(call, &plan->turn_time, fault) &&
           read_page(invocation_option(call, "page"), &plan->page, fault) &&
           invocation_watchers(call, &plan->watchers, fault);
}

/* Without the spaces, quotation marks and separators at its ends. */
static char *bare(char *text)
{
    static const char *const marks[] = {" ", "\t", "\"", "<", ">", ",", ";", "“", "”"};
    for (size_t i = 0; i < COUNT_OF(marks);) {
        const size_t length = strlen(marks[i]);
        if (g_str_has_prefix(text, marks[i])) {
            text += length;
            i = 0;
        } else if (g_str_has_suffix(text, marks[i])) {
            text[strlen(text) - length] = '\0';
            i = 0;
        } else {
            i++;
        }
    }
    return text;
}

/* Where the name ends, or NULL if there is none. */
static char *separator_in(char *text)
{
    for (const char *mark = strchr(text, '@') ? "<\t;,= " : "<\t;,="; *mark != '\0';
         mark++) {
        if (strrchr(text, *mark) != NULL) {
            return strrchr(text, *mark);
        }
    }
    return NULL;
}

bool members_add_written(struct arena *arena, const char *written,
                         struct series_members *members, struct fault *fault)
{
    char *const text = bare(make_visible(decode_utf8(arena, string_bytes(written))));
    char *const separator = separator_in(text);
    struct series_member member = {.address = text, .side = NONE};
    if (separator != NULL) {
        *separator = '\0';
        member.address = bare(separator + 1);
        member.name = *bare(text) != '\0' ? bare(text) : NULL;
    }
    if (member.name != NULL && strchr(member.name, '@') != NULL) {
        return FAIL(fault, "expected one ADDRESS or NAME=ADDRESS, not \"%s\"", written);
    }
    if (strcasecmp(member.address, BOT_ADDRESS) == 0) {
        member.address = BOT_ADDRESS;
    }
    *ARENA_PUSH(arena, members->items, members->count) = member;
    return true;
}

bool members_add_file(struct arena *arena, const char *path,
                      struct series_members *members, struct fault *fault)
{
    struct bytes raw;
    char *rest = file_read(arena, path, LARGEST_LIST, &raw, fault)
                     ? decode_file(arena, path, raw, fault)
                     : NULL;
    if (rest == NULL) {
        return false;
    }
    for (int32_t number = 1; rest != NULL; number++) {
        const char *const line = bare(make_visible(strsep(&rest, "\n")));
        if (*line != '\0' && *line != '#' &&
            !members_add_written(arena, line, members, fault)) {
            return FAIL(fault, "%s:%d: %s", path, number, fault->message);
        }
    }
    return true;
}

struct loaded_series *command_open_either(struct command_context *context,
                                          struct fault *fault)
{
    struct transaction *const transaction = context->transaction;
    const char *const name = context->call->arguments[0];
    context->loaded = loaded_game_named(transaction, name, fault);
    return context->loaded != NULL
               ? NULL
               : loaded_series_open(transaction,
                                    series_named(transaction->store, name));
}

bool command_show_series(struct command_context *context, const char *name,
                         struct fault *fault)
{
    const struct loaded_series *const series =
        loaded_series_named(context->transaction, name, fault);
    if (series != NULL) {
        context->output = string_bytes(
            write_text(context->transaction->arena, standings_for_host(series)));
    }
    return series != NULL;
}
