#include <glib.h>
#include <string.h>

#include "daemon/audit/audit.h"
#include "daemon/audit/saved_messages.h"
#include "daemon/cli/command.h"
#include "daemon/os/files.h"
#include "daemon/wording/writers.h"
#include "parser/text/decode.h"

/* The path of the ledger that this is a part of, or NULL. */
static const char *whole_of(struct arena *arena, const char *path)
{
    const char *const mark = g_strrstr(path, LEDGER_PART_MARK);
    const char *const start = mark != NULL ? mark + strlen(LEDGER_PART_MARK) : "";
    return *start != '\0' && start[strspn(start, "0123456789")] == '\0'
               ? arena_substring(arena, path, (size_t)(mark - path))
               : NULL;
}

static bool read_parts(struct arena *arena, const char *whole, struct ledger *ledger,
                       struct fault *fault)
{
    struct text joined = text_new(arena);
    const char *next = ledger_part_name(arena, whole, 0);
    for (struct bytes part = {.length = 1};
         part.length > 0 && g_file_test(next, G_FILE_TEST_EXISTS);
         next = ledger_part_name(arena, whole, joined.length)) {
        if (!file_read(arena, next, LIMIT_LEDGER_BYTES - joined.length, &part, fault)) {
            return false;
        }
        text_add_bytes(&joined, part.data, part.length);
    }
    return ledger_read(arena, text_bytes(&joined), ledger, fault) ||
           FAIL(fault, "the parts make no valid ledger; is %s missing? (%s)", next,
                fault->message);
}

static bool read_ledger(struct arena *arena, const char *path, struct ledger *ledger,
                        struct fault *fault)
{
    const char *const whole = whole_of(arena, path);
    if (whole != NULL) {
        return read_parts(arena, whole, ledger, fault);
    }
    struct bytes content;
    if (!file_read(arena, path, LIMIT_LEDGER_BYTES, &content, fault)) {
        return false;
    }
    /* The sealed texts must reach their hashes untouched by any tidying. */
    if (ledger_read(arena, content, ledger, fault)) {
        return true;
    }
    /* A shell on Windows saves redirected output as UTF-16. */
    const char *const json = decode_file(arena, path, content, fault);
    return json != NULL &&
           (ledger_read(arena, string_bytes(json), ledger, fault) ||
            FAIL(fault, "%s is not a valid ledger: %s", path, fault->message));
}

static int run(const struct invocation *call)
{
    struct arena *const arena = call->arena;
    struct fault fault;
    struct ledger ledger;
    const struct wording wording = {arena, templates_load(arena, NULL, &fault)};
    if (wording.templates == NULL ||
        !read_ledger(arena, call->arguments[0], &ledger, &fault)) {
        return command_refused(&fault);
    }
    struct saved_mails mails = {0};
    bool has_mails = false;
    for (int32_t i = 1; i < call->argument_count; i++) {
        if (whole_of(arena, call->arguments[i]) != NULL) {
            continue;
        }
        has_mails = true;
        if (!saved_mails_add(arena, call->arguments[i], &mails, &fault)) {
            return command_refused(&fault);
        }
    }
    saved_messages_join(arena, &mails);
    struct audit audit = {.wording = &wording, .ledger = &ledger};
    const bool passed =
        audit_ledger(&audit) && (!has_mails || audit_mails(&audit, mails));
    fputs(write_text(arena, audit_findings(&audit)), stdout);
    return passed ? EXIT_DONE : EXIT_REFUSED;
}

const struct command command_audit = {
    .name = "audit",
    .group = GROUP_NO_HOME,
    .arguments = "LEDGER [MAIL...]",
    .summary = "check a game's dice, orders and result",
    .description =
        "Checks a ledger's keys, seals and stamps, plays the game again from its "
        "seed,\n"
        "and compares every roll and the result. A running game's ledger has no seed,\n"
        "so its verdict is provisional. If the ledger came in parts, name any of "
        "them.\n"
        "\n"
        "Each MAIL is a saved mail, an mbox, a Maildir, or a text copy of a forum's\n"
        "private messages. With them, the audit also proves that the ledger has the\n"
        "commitment of your invitation, the orders of your receipts and the reports\n"
        "that you were sent.\n"
        "\n"
        "The exit status is 1 if anything differs; the first difference is named.\n",
    .run = run,
};
