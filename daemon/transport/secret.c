#include "daemon/transport/secret.h"

#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/home/home.h"
#include "daemon/os/files.h"
#include "daemon/os/service.h"
#include "parser/text/decode.h"

#define CREDENTIAL_STORE "/etc/credstore"

enum { LIMIT_SECRET_BYTES = 64 * 1024, REAP_INTERVAL_MS = 5 };

static const char *first_line(struct arena *arena, struct bytes content,
                              const char *source, struct fault *fault)
{
    char *const line = decode_text(arena, content);
    line[strcspn(line, "\n")] = '\0';
    if (*line == '\0') {
        fault_set(fault, "%s gave an empty password", source);
        return NULL;
    }
    return line;
}

static const char *from_file(struct arena *arena, const char *path, struct fault *fault)
{
    struct bytes content;
    return file_read(arena, path, LIMIT_SECRET_BYTES, &content, fault)
               ? first_line(arena, content, path, fault)
               : NULL;
}

static const char *from_credential(struct arena *arena, const struct account *account,
                                   struct fault *fault)
{
    const char *const given = getenv("CREDENTIALS_DIRECTORY");
    const char *const folder = given != NULL ? given : CREDENTIAL_STORE;
    const char *const own = string_format(arena, "%s/%s", folder, account->credential);
    const char *const common =
        string_format(arena, "%s/%s", folder, account->common_credential);
    const char *const path = access(own, R_OK) == 0 ? own : common;
    const char *const key = account->secret_key;
    if (access(path, R_OK) != 0) {
        fault_set(fault,
                  "there is no %s; set %s, %s-file or %s-command in [%s], or write it "
                  "to " CREDENTIAL_STORE "/%s and restart the service",
                  key, key, key, key, account->section, account->common_credential);
        return NULL;
    }
    return from_file(arena, path, fault);
}

void secret_take_credential(struct arena *arena, struct account *account)
{
    struct fault unused;
    const char *const secret =
        account->secret_source == SECRET_CREDENTIAL && account->credential != NULL
            ? from_credential(arena, account, &unused)
            : NULL;
    if (secret != NULL) {
        account->secret_source = SECRET_WRITTEN;
        account->secret = secret;
    }
}

/* In a process group of its own, so that all of it can be ended. */
static void detach_command(void *unused)
{
    (void)unused;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
}

/* Waits for the command, not for the end of its output, which an agent that it started
 * may hold open. False if it had to be killed. */
static bool await_command(pid_t child, int output, int64_t until, struct text *printed,
                          int *status)
{
    struct pollfd pipe = {output, POLLIN, 0};
    for (;;) {
        const bool ended = waitpid(child, status, WNOHANG) == child;
        char chunk[4096];
        ssize_t got = 0;
        while (printed->length <= LIMIT_SECRET_BYTES &&
               (got = read(output, chunk, sizeof chunk)) > 0) {
            text_add_bytes(printed, chunk, (size_t)got);
        }
        if (ended) {
            return true;
        }
        if (steady_now() >= until || service_stopping()) {
            kill(-child, SIGKILL);
            kill(child, SIGKILL);
            waitpid(child, status, 0);
            return false;
        }
        pipe.fd = got < 0 ? output : -1;
        service_wait(&pipe, 1, steady_now() + REAP_INTERVAL_MS);
    }
}

static bool run_command(const struct account *account, struct text *printed,
                        struct fault *fault)
{
    const char *const words[] = {"/bin/sh", "-c", account->secret, NULL};
    g_autoptr(GError) error = NULL;
    pid_t child = 0;
    int output = -1;
    /* GLib gives it /dev/null to read, and SIGPIPE back. */
    if (!g_spawn_async_with_pipes_and_fds(
            account->home, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, detach_command, NULL,
            -1, -1, -1, NULL, NULL, 0, &child, NULL, &output, NULL, &error)) {
        return FAIL(fault, "cannot run %s-command: %s", account->secret_key,
                    error->message);
    }
    fcntl(output, F_SETFL, O_NONBLOCK);
    int status = 0;
    const int64_t until = steady_now() + account->timeout * 1000;
    const bool ended = await_command(child, output, until, printed, &status);
    close(output);
    if (!ended) {
        return FAIL(fault, "%s-command did not finish in time", account->secret_key);
    }
    return status == 0 ||
           FAIL(fault, "%s-command failed with status %d", account->secret_key,
                WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

const char *secret_fetch(struct arena *arena, const struct account *account,
                         struct fault *fault)
{
    struct text printed = text_new(arena);
    switch (account->secret_source) {
    case SECRET_WRITTEN:
        return first_line(arena, string_bytes(account->secret), HOME_CONFIG, fault);
    case SECRET_FILE:
        return from_file(arena, account->secret, fault);
    case SECRET_COMMAND:
        return run_command(account, &printed, fault)
                   ? first_line(arena, text_bytes(&printed),
                                string_format(arena, "%s-command", account->secret_key),
                                fault)
                   : NULL;
    case SECRET_CREDENTIAL:
        break;
    }
    return from_credential(arena, account, fault);
}

const char *secret_hide(struct arena *arena, const char *words, const char *secret)
{
    struct text shown = text_new(arena);
    const size_t length = secret == NULL ? 0 : strlen(secret);
    for (const char *at = words == NULL ? "" : words; *at != '\0';) {
        if (length > 0 && strncmp(at, secret, length) == 0) {
            text_add(&shown, "[hidden]");
            at += length;
        } else if (*at > ' ' && *at <= '~') {
            text_add_char(&shown, *at++);
        } else {
            at += 1 + strspn(at + 1, " \t\r\n");
            text_add(&shown, *at == '\0' ? "" : " ");
        }
    }
    return shown.data;
}
