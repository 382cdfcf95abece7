/* Tries a home's settings step by step, and prints how each step went. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "daemon/channels/channels.h"
#include "daemon/cli/command.h"
#include "daemon/config/address.h"
#include "daemon/config/club_scenarios.h"
#include "daemon/config/forum_settings.h"
#include "daemon/config/library.h"
#include "daemon/config/url.h"
#include "daemon/forums/checkup.h"
#include "daemon/home/home.h"
#include "daemon/mail/compose.h"
#include "daemon/match/digest.h"
#include "daemon/os/files.h"
#include "daemon/os/owner.h"
#include "daemon/os/service.h"
#include "daemon/transport/imap.h"
#include "daemon/transport/maildir.h"
#include "daemon/transport/secret.h"
#include "daemon/transport/smtp.h"
#include "daemon/upkeep/host_files.h"
#include "daemon/upkeep/soundness.h"
#include "daemon/web/reach.h"
#include "parser/mail/mail.h"

enum { LOOK_INTERVAL_MS = 250 };

struct visit {
    struct arena *arena;
    const char *home;
    struct config config;
    int32_t problems;
    struct fault fault;

    const struct forum_settings *forum; /* the one being tried */

    struct imap *imap; /* NULL unless the mailbox is open */
    struct cursor cursor;

    struct outbox_row test;
    const char *subject;
    bool settled, accepted, returned;
    const char *provider; /* to suggest, from the test mail's Authentication-Results */
};

static void print_finding(const char *verdict, const char *subject, const char *words)
{
    printf("%-6s%s: %s\n", verdict, subject, words);
    (void)fflush(stdout);
}

/* Prints `success`, or else the visit's fault. */
static bool step(struct visit *visit, const char *subject, bool passed,
                 const char *success)
{
    print_finding(passed ? "ok" : "FIX", subject,
                  passed ? success : visit->fault.message);
    visit->problems += !passed;
    return passed;
}

static bool can_write_in(struct visit *visit, const char *folder)
{
    const char *const probe = home_path(visit->arena, folder, "doctor");
    return file_write(probe, string_bytes("test\n"), 0600, &visit->fault) &&
           (unlink(probe) == 0 || FAIL(&visit->fault, "cannot remove %s", probe));
}

static bool is_sound(struct visit *visit, struct store *store)
{
    struct fault *const fault = &visit->fault;
    struct broken_games broken = {0};
    return (soundness_of_records(store, fault) ||
            FAIL(fault, "%s; restore a backup", fault->message)) &&
           soundness_of_games(visit->arena, store, &broken, fault) &&
           (broken.count == 0 || FAIL(fault, "%s; restore a backup, or end that game",
                                      broken.items[0].cause)) &&
           (can_write_in(visit, visit->home) ||
            FAIL(fault, "no game can go on while the home is full or read-only: %s",
                 fault->message));
}

/* A home other than the package's may be served with no sandbox, and one in a user's
 * own folder must be. */
static void check_sight(struct visit *visit)
{
    g_autofree char *home = realpath(visit->home, NULL);
    g_autofree char *services = realpath(SYSTEM_HOME, NULL);
    if (home == NULL ||
        host_files_in_sight(visit->arena, &visit->config, &visit->fault)) {
        return;
    }
    if (services != NULL && string_equals(home, services)) {
        step(visit, "sandbox", false, NULL);
    } else if (!string_starts_with(home, "/home/") &&
               !string_starts_with(home, "/root/")) {
        print_finding("note", "under systemd", visit->fault.message);
    }
}

static void check_maildir(struct visit *visit, const char *subject, const char *name)
{
    const char *const maildir = home_path(visit->arena, visit->home, name);
    step(visit, subject,
         maildir_make(maildir, &visit->fault) &&
             can_write_in(visit, home_path(visit->arena, maildir, "tmp")),
         string_format(visit->arena, "no server is set, so the Maildir %s is used",
                       maildir));
}

static void check_imap(struct visit *visit)
{
    const struct config *const config = &visit->config;
    struct arena *const arena = visit->arena;
    const char *const name = account_name(arena, &config->imap);
    struct imap *const imap = imap_connect(&config->imap, &visit->fault);
    if (!step(visit, name, imap != NULL, "connected, and the certificate is good") ||
        !step(visit, name, imap_login(imap, &visit->fault),
              string_format(arena, "logged in as %s", config->imap.user)) ||
        !step(visit, name, imap_open_mailbox(imap, config->mailbox, &visit->fault),
              string_format(arena, "opened the mailbox %s", config->mailbox))) {
        imap_close(imap);
        return;
    }
    print_finding(
        "ok", name,
        imap_can_idle(imap)
            ? "the server announces new mail"
            : string_format(arena, "no IDLE, so new mail is seen within %lld seconds",
                            (long long)config->poll));
    visit->imap = imap;
    imap_cursor_at_end(imap, &visit->cursor);
}

static bool write_test_mail(struct visit *visit)
{
    const struct referee_settings *const referee = &visit->config.referee;
    struct digest unique;
    if (!digest_random(&unique, &visit->fault)) {
        return false;
    }
    visit->test.recipient = referee->address;
    visit->test.letter_id = string_format(visit->arena, "doctor.%.24s@%s", unique.hex,
                                          address_domain(referee->address));
    const struct mail_draft draft = {
        .from = referee->address,
        .from_name = referee->name,
        .to = referee->address,
        .subject = string_format(visit->arena, MAIL_MARK " Test %.24s", unique.hex),
        .date = time(NULL),
        .message_id = visit->test.letter_id,
        .text = MAIL_MARK " A test from fieldpost doctor. You can delete it.\n"};
    visit->subject = draft.subject;
    return mail_compose(visit->arena, &draft, &visit->test.raw, &visit->fault);
}

static const struct outbox_row *unsettled_test_mail(void *context)
{
    const struct visit *const visit = context;
    return visit->settled ? NULL : &visit->test;
}

static void settle_test_mail(void *context, enum sending_outcome outcome,
                             const char *cause)
{
    struct visit *const visit = context;
    visit->settled = true;
    visit->accepted = outcome == SENDING_DONE;
    if (!visit->accepted) {
        fault_set(&visit->fault, "a test mail to %s was not taken: %s",
                  visit->test.recipient, cause);
    }
}

static bool check_smtp(struct visit *visit)
{
    const struct config *const config = &visit->config;
    const struct send_queue queue = {unsettled_test_mail, settle_test_mail, visit};
    return step(
        visit, account_name(visit->arena, &config->smtp),
        write_test_mail(visit) &&
            smtp_send(&config->smtp, config->referee.address, queue, &visit->fault) &&
            visit->accepted,
        string_format(visit->arena, "sent a test mail to %s", config->referee.address));
}

/* By its subject, since a provider may replace the Message-ID. */
static bool look_for_test_mail(void *context, const struct fetched_mail *mails,
                               int32_t count, const struct cursor *cursor,
                               struct fault *fault)
{
    (void)cursor;
    (void)fault;
    struct visit *const visit = context;
    for (int32_t i = 0; i < count; i++) {
        const struct mail mail = mail_read_headers(visit->arena, mails[i].raw);
        if (strstr(mail.subject, visit->subject) == NULL) {
            continue;
        }
        visit->returned = true;
        visit->provider = mail_provider_to_trust(
            visit->arena, &mail, visit->config.referee.trusted_provider);
    }
    return true;
}

static bool await_test_mail(struct visit *visit, int32_t patience)
{
    const int64_t until = steady_now() + (int64_t)patience * 1000;
    while (imap_fetch(visit->imap, &visit->cursor, 0,
                      (struct intake){look_for_test_mail, visit}, &visit->fault)) {
        if (visit->returned) {
            return true;
        }
        if (steady_now() >= until) {
            return FAIL(
                &visit->fault,
                "the test mail did not reach %s in %d seconds; check that %s is "
                "this account's address, and look in the spam folder",
                visit->config.mailbox, patience, visit->test.recipient);
        }
        service_sleep(LOOK_INTERVAL_MS);
    }
    return false;
}

static void check_transports(struct visit *visit, int32_t patience)
{
    if (visit->config.imap.host == NULL) {
        check_maildir(visit, "incoming mail", HOME_MAIL_IN);
    } else {
        check_imap(visit);
    }
    if (visit->config.smtp.host == NULL) {
        check_maildir(visit, "outgoing mail", HOME_MAIL_OUT);
    } else if (check_smtp(visit) && visit->imap != NULL) {
        step(visit, "round trip", await_test_mail(visit, patience),
             "the test mail arrived");
    }
    imap_close(visit->imap);
}

static void check_web(struct visit *visit, const struct referee *referee)
{
    const struct web_settings *const web = &referee->config.web;
    struct arena *const arena = visit->arena;
    struct fault *const fault = &visit->fault;
    const char *const own = reach_own_url(arena, web->listen);
    if (own != NULL &&
        !step(visit, "live table",
              reach_table(arena, referee, own, fault) ||
                  FAIL(fault,
                       "%s; run \"fieldpost web\", or start the service fieldpost-web",
                       fault->message),
              string_format(arena, "it is served at %s", own))) {
        return;
    }
    if (!url_check(web->url, fault)) {
        print_finding("note", web->url,
                      "not tried: without https, anyone on the way can take a link");
        return;
    }
    step(visit, web->url,
         reach_table(arena, referee, web->url, fault) ||
             FAIL(fault,
                  "%s; check the url, and that a proxy there passes requests to %s",
                  fault->message, endpoint_written(arena, web->listen)),
         "players' links lead to the live table");
}

static void print_forum_step(void *context, enum finding finding, const char *words)
{
    static const char *const verdicts[] = {
        [FINDING_GOOD] = "ok", [FINDING_NOTE] = "note", [FINDING_BAD] = "FIX"};
    struct visit *const visit = context;
    print_finding(verdicts[finding], visit->forum->account.section, words);
    visit->problems += finding == FINDING_BAD;
}

static void check_forums(struct visit *visit)
{
    for (int32_t i = 0; i < visit->config.forum_count; i++) {
        visit->forum = &visit->config.forums[i];
        forum_check(visit->arena, &visit->config, visit->forum,
                    (struct checkup){print_forum_step, visit});
    }
}

static void check_scenarios(struct visit *visit)
{
    struct arena *const arena = visit->arena;
    struct club_files scenarios;
    if (!club_files_list(arena, visit->home, &scenarios, &visit->fault)) {
        step(visit, HOME_SCENARIOS, false, NULL);
    }
    scenarios = club_scenarios(arena, visit->home);
    for (int32_t i = 0; i < scenarios.count; i++) {
        const struct club_file *const file = &scenarios.items[i];
        struct sources sources;
        step(visit, string_format(arena, "scenario %s", file->name),
             club_scenario_load(arena, file, &sources, &visit->fault) &&
                 library_check(arena, &sources, &visit->fault) != NULL &&
                 (club_scenario_named(scenarios, file->name) == file ||
                  FAIL(&visit->fault, "%s has the name of another; rename it",
                       file->path)),
             "members can play it");
    }
}

static void advise(const struct visit *visit)
{
    const struct referee_settings *const referee = &visit->config.referee;
    if (referee->host_address == NULL) {
        print_finding("note", "alerts",
                      "set host-address, or nobody is told when a game stalls");
    }
    if (visit->provider != NULL) {
        print_finding("note", "forged mail",
                      string_format(visit->arena,
                                    "to refuse it, set trusted-provider = %s",
                                    visit->provider));
    }
}

/* Under sudo, the credentials can be read only until root's rights are gone. */
static bool load_with_credentials(struct visit *visit)
{
    struct config *const config = &visit->config;
    if (!config_load(visit->arena, visit->home, config, &visit->fault)) {
        return false;
    }
    secret_take_credential(visit->arena, &config->imap);
    secret_take_credential(visit->arena, &config->smtp);
    for (int32_t i = 0; i < config->forum_count; i++) {
        secret_take_credential(visit->arena, &config->forums[i].account);
        secret_take_credential(visit->arena, &config->forums[i].password);
    }
    return true;
}

static struct referee *open_home(struct visit *visit)
{
    return owner_become(visit->home, &visit->fault) &&
                   host_files_readable(visit->arena, visit->home, &visit->fault)
               ? referee_open_to_read(visit->home, all_channels, &visit->fault)
               : NULL;
}

static void examine_settings(struct visit *visit)
{
    struct referee *const referee = open_home(visit);
    step(visit, visit->home, referee != NULL, "the settings and templates are sound");
    referee_close(referee);
}

static void examine(struct visit *visit, int32_t patience)
{
    struct fault *const fault = &visit->fault;
    const bool loaded = load_with_credentials(visit);
    struct referee *const referee = open_home(visit);
    step(visit, visit->home, referee != NULL && is_sound(visit, referee->store),
         "the settings, templates, key and database are sound");
    if (referee == NULL) {
        return;
    }
    if (!loaded) {
        visit->config = referee->config;
    }
    step(visit, "secrets",
         host_files_private(visit->arena, visit->home, &referee->config, fault),
         "only their owner can read them");
    check_scenarios(visit);
    check_sight(visit);
    check_transports(visit, patience);
    if (referee->config.web.url != NULL) {
        check_web(visit, referee);
    }
    check_forums(visit);
    advise(visit);
    referee_close(referee);
}

static int run(const struct invocation *call)
{
    struct visit visit = {.arena = call->arena, .home = call->home};
    int32_t patience = 60;
    if (!invocation_number(call, "wait", 1, 3600, &patience, &visit.fault)) {
        return command_misused(call, &visit.fault);
    }
    if (invocation_option(call, "settings") != NULL) {
        examine_settings(&visit);
    } else {
        examine(&visit, patience);
    }
    if (visit.problems == 0) {
        puts("\nAll is well.");
    } else {
        printf("\n%d %s to fix.\n", visit.problems,
               visit.problems == 1 ? "thing" : "things");
    }
    return visit.problems == 0 ? EXIT_DONE : EXIT_REFUSED;
}

const struct command command_doctor = {
    .name = "doctor",
    .group = GROUP_HOSTING,
    .summary = "try the settings, and say what to fix",
    .description =
        "Checks the home, connects and logs in to the mail servers, sends the referee\n"
        "a test mail and waits for it to arrive. On each forum it tries the key and\n"
        "uploads two small files, but posts nothing. Each step that fails says what "
        "to\n"
        "change. It touches no game, and is safe beside a running daemon.\n",
    .options = {{"wait", "SECONDS", "how long to wait for the test mail (60)", false},
                {"settings", NULL,
                 "only read the settings and templates, as a reload does", false}},
    .run = run,
};
