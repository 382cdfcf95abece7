#include <glib.h>
#include <string.h>

#include "daemon/audit/campaign_audit.h"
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

/* By its first sign, past any byte-order mark: no mail opens with a brace. */
static bool is_ledger(struct arena *arena, const char *path)
{
    FILE *const file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    int sign = file != NULL ? ' ' : EOF;
    while (sign != EOF && !g_ascii_isgraph(sign)) {
        sign = getc(file);
    }
    if (file != NULL) {
        (void)fclose(file);
    }
    return sign == '{' || whole_of(arena, path) != NULL;
}

/* Whether an earlier argument is a part of the same ledger. */
static bool is_further_part(const struct invocation *call, int32_t index)
{
    const char *const whole = whole_of(call->arena, call->arguments[index]);
    bool is = false;
    for (int32_t i = 0; whole != NULL && i < index; i++) {
        is |= g_strcmp0(whole_of(call->arena, call->arguments[i]), whole) == 0 ||
              string_equals(call->arguments[i], whole);
    }
    return is;
}

struct evidence {
    struct ledger *ledgers;
    int32_t ledger_count;
    struct saved_mails mails;
    bool has_mails;
};

static bool read_evidence(const struct invocation *call, struct evidence *evidence,
                          struct fault *fault)
{
    struct arena *const arena = call->arena;
    bool read = true;
    for (int32_t i = 0; read && i < call->argument_count; i++) {
        const char *const path = call->arguments[i];
        if (i > 0 && !is_ledger(arena, path)) {
            evidence->has_mails = true;
            read = saved_mails_add(arena, path, &evidence->mails, fault);
        } else if (!is_further_part(call, i)) {
            struct ledger *const ledger =
                ARENA_PUSH(arena, evidence->ledgers, evidence->ledger_count);
            read = read_ledger(arena, path, ledger, fault);
        }
    }
    saved_messages_join(arena, &evidence->mails);
    return read;
}

static int run(const struct invocation *call)
{
    struct arena *const arena = call->arena;
    struct fault fault;
    struct evidence evidence = {0};
    const struct wording wording = {arena, templates_load(arena, NULL, &fault)};
    if (wording.templates == NULL || !read_evidence(call, &evidence, &fault)) {
        return command_refused(&fault);
    }
    const int32_t count = evidence.ledger_count;
    struct audit *const audits = ARENA_ARRAY(arena, struct audit, count);
    struct document *const findings = document_new(arena);
    bool passed = true;
    for (int32_t i = 0; passed && i < count; i++) {
        audits[i] = (struct audit){.wording = &wording, .ledger = &evidence.ledgers[i]};
        passed = audit_ledger(&audits[i]) &&
                 (!evidence.has_mails || audit_mails(&audits[i], evidence.mails));
        document_append(findings, audit_findings(&audits[i]));
    }
    if (passed && count > 1) {
        passed = audit_campaign(audits, count, findings);
    } else if (passed && evidence.ledgers[0].sources.campaign != NULL) {
        document_add(findings, BLOCK_PARAGRAPH, SAY(&wording, "audit.campaign.alone"));
    }
    fputs(write_text(arena, findings), stdout);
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
        "Name all the ledgers of a campaign, and they are also checked against each\n"
        "other: the branches, the lists carried over, and the experience earned.\n"
        "\n"
        "The exit status is 1 if anything differs; the first difference is named.\n",
    .run = run,
};
