#include "daemon/serve/collector.h"

#include <glib.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include "daemon/channels/mail/storing.h"
#include "daemon/home/home.h"
#include "daemon/mail/sandbox.h"
#include "daemon/os/files.h"
#include "daemon/os/service.h"
#include "daemon/transport/imap.h"
#include "daemon/transport/maildir.h"

/* A connection that fails younger than this waits its turn to be made again. */
enum { SETTLED_CONNECTION_MS = 10 * 1000 };

static bool open_maildir(struct arena *arena, const char *home,
                         struct collector *collector, struct fault *fault)
{
    collector->maildir = home_path(arena, home, HOME_MAIL_IN);
    collector->backoff.name = collector->maildir;
    return maildir_make(collector->maildir, fault);
}

bool collector_open(struct arena *arena, const char *home, struct referee *referee,
                    struct collector *collector, struct fault *fault)
{
    const struct config *const config = &referee->config;
    const struct account *const account = &config->imap;
    *collector = (struct collector){.referee = referee, .watch = -1};
    if (account->host == NULL) {
        return mail_choose_mailbox(referee, "", fault) &&
               open_maildir(arena, home, collector, fault);
    }
    collector->backoff.name = account_name(arena, account);
    collector->mailbox =
        string_format(arena, "%s@%s/%s", account->user, account->host, config->mailbox);
    struct stat key;
    if (stat(home_path(arena, home, HOME_SIGNING_KEY), &key) == 0) {
        collector->home_made = key.st_mtime;
    }
    return mail_choose_mailbox(referee, collector->mailbox, fault);
}

void collector_close(struct collector *collector)
{
    g_clear_pointer(&collector->imap, imap_close);
    descriptor_close(&collector->watch);
}

static bool store_fetched(void *context, const struct fetched_mail *mails,
                          int32_t count, const struct cursor *cursor,
                          struct fault *fault)
{
    service_pulse();
    if (service_stopping()) {
        return FAIL(fault, "the daemon is stopping");
    }
    return mail_store(context, mails, count, cursor, fault);
}

static bool connect_to_mailbox(struct collector *collector, struct fault *fault)
{
    const struct config *const config = &collector->referee->config;
    collector->connected_at = steady_now();
    collector->imap = imap_connect(&config->imap, fault);
    return collector->imap != NULL && imap_login(collector->imap, fault) &&
           imap_open_mailbox(collector->imap, config->mailbox, fault);
}

static bool try_imap(struct collector *collector, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct cursor cursor = {.mailbox = collector->mailbox};
    const bool done =
        mail_cursor(collector->referee, arena, &cursor, fault) &&
        (collector->imap != NULL || connect_to_mailbox(collector, fault)) &&
        imap_fetch(collector->imap, &cursor, collector->home_made,
                   (struct intake){store_fetched, collector->referee}, fault);
    arena_free(arena);
    if (!done) {
        g_clear_pointer(&collector->imap, imap_close);
    }
    return done;
}

/* Servers drop old connections as a matter of course, which is no outage. */
static bool fetch_from_imap(struct collector *collector, struct fault *fault)
{
    const bool settled = collector->imap != NULL &&
                         steady_now() - collector->connected_at > SETTLED_CONNECTION_MS;
    return try_imap(collector, fault) || (settled && try_imap(collector, fault));
}

static bool fetch_from_maildir(struct collector *collector, struct fault *fault)
{
    if (collector->watch >= 0) {
        watch_drain(collector->watch);
    }
    return maildir_fetch(collector->maildir,
                         (struct intake){store_fetched, collector->referee}, fault);
}

bool collector_fetch(struct collector *collector)
{
    if (!backoff_is_over(&collector->backoff)) {
        return false;
    }
    struct fault fault;
    if (collector->maildir != NULL ? fetch_from_maildir(collector, &fault)
                                   : fetch_from_imap(collector, &fault)) {
        backoff_succeeded(&collector->backoff);
        return true;
    }
    backoff_failed(&collector->backoff, &fault);
    return false;
}

/* Not before it is needed, since the kernel takes longer to close a watch than a whole
 * `serve --once` takes otherwise. */
static bool start_watch(struct collector *collector, struct fault *fault)
{
    collector->watch = watch_open(collector->maildir, "new",
                                  IN_MOVED_TO | IN_CREATE | IN_CLOSE_WRITE, fault);
    return collector->watch >= 0;
}

int collector_listen(struct collector *collector, int64_t *until)
{
    sandbox_reap();
    /* Mail may have come between the last fetch and the start of a watch. */
    bool announced = collector->maildir != NULL && collector->watch < 0;
    struct fault fault;
    if (announced && !start_watch(collector, &fault)) {
        backoff_failed(&collector->backoff, &fault);
    }
    int descriptor = collector->watch;
    if (collector->imap != NULL &&
        !imap_idle(collector->imap, &descriptor, &announced, &fault)) {
        g_clear_pointer(&collector->imap, imap_close);
        backoff_failed(&collector->backoff, &fault);
    }
    const bool failing = collector->backoff.delay != 0;
    const int64_t poll = announced ? 0 : collector->referee->config.poll * 1000;
    const int64_t next = failing ? collector->backoff.until : steady_now() + poll;
    *until = MIN(*until, next);
    return failing ? -1 : descriptor;
}
