#include "daemon/upkeep/host_files.h"

#include <errno.h>
#include <glib.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/config/forum_settings.h"
#include "daemon/home/home.h"

/* With mode 600 and another owner, the daemon could not read it. */
static const char *remedy(struct arena *arena, const char *path,
                          const struct stat *file)
{
    g_autofree char *quoted = strpbrk(path, " \t'\"\\$&;()*?#") != NULL
                                  ? g_shell_quote(path)
                                  : g_strdup(path);
    if (file->st_uid == geteuid()) {
        return string_format(arena, "%schmod 600 %s", getenv("SUDO_UID") ? "sudo " : "",
                             quoted);
    }
    const struct passwd *const user = getpwuid(geteuid());
    return string_format(arena, "sudo chown %s %s && sudo chmod 600 %s",
                         user != NULL ? user->pw_name
                                      : string_format(arena, "%u", geteuid()),
                         quoted, quoted);
}

static bool is_readable(struct arena *arena, const char *path, struct fault *fault)
{
    struct stat file;
    return stat(path, &file) != 0 || access(path, R_OK) == 0 || errno != EACCES ||
           FAIL(fault, "the daemon cannot read %s; run: %s", path,
                remedy(arena, path, &file));
}

static bool is_private(struct arena *arena, const char *path, struct fault *fault)
{
    struct stat file;
    return stat(path, &file) != 0 || (file.st_mode & (S_IRWXG | S_IRWXO)) == 0 ||
           FAIL(fault, "others can read a secret; run: %s", remedy(arena, path, &file));
}

bool host_files_readable(struct arena *arena, const char *home, struct fault *fault)
{
    return is_readable(arena, home_path(arena, home, HOME_CONFIG), fault) &&
           is_readable(arena, home_path(arena, home, HOME_SIGNING_KEY), fault) &&
           is_readable(arena, home_path(arena, home, HOME_DATABASE), fault);
}

static bool every_account(struct arena *arena, const struct config *config,
                          bool (*passes)(struct arena *, const struct account *,
                                         struct fault *),
                          struct fault *fault)
{
    bool passed =
        passes(arena, &config->imap, fault) && passes(arena, &config->smtp, fault);
    for (int32_t i = 0; passed && i < config->forum_count; i++) {
        passed = passes(arena, &config->forums[i].account, fault) &&
                 passes(arena, &config->forums[i].password, fault);
    }
    return passed;
}

static bool hides_password(struct arena *arena, const struct account *account,
                           struct fault *fault)
{
    if (account->host == NULL || account->secret_source > SECRET_FILE) {
        return true;
    }
    const char *const path = account->secret_source == SECRET_FILE
                                 ? account->secret
                                 : home_path(arena, account->home, HOME_CONFIG);
    return is_readable(arena, path, fault) && is_private(arena, path, fault);
}

bool host_files_private(struct arena *arena, const char *home,
                        const struct config *config, struct fault *fault)
{
    return is_private(arena, home_path(arena, home, HOME_DATABASE), fault) &&
           is_private(arena, home_path(arena, home, HOME_SIGNING_KEY), fault) &&
           every_account(arena, config, hides_password, fault);
}

/* By ProtectHome and PrivateTmp in the unit. NULL if the path is in sight. */
static const char *hidden_folder(const char *path)
{
    static const char *const hidden[] = {"/home/", "/root/", "/run/user/", "/tmp/",
                                         "/var/tmp/"};
    for (size_t i = 0; path != NULL && i < COUNT_OF(hidden); i++) {
        if (string_starts_with(path, hidden[i])) {
            return hidden[i];
        }
    }
    return NULL;
}

/* Both the name and what it leads to must be in sight. */
static bool is_in_sight(const struct account *account, const char *key,
                        const char *path, struct fault *fault)
{
    g_autofree char *home = g_canonicalize_filename(account->home, NULL);
    g_autofree char *inside = g_strconcat(home, "/", NULL);
    g_autofree char *named = g_canonicalize_filename(path, NULL);
    g_autofree char *real = realpath(path, NULL);
    const char *const names[] = {named, real};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *const folder = hidden_folder(names[i]);
        if (folder != NULL && !string_starts_with(names[i], inside)) {
            return FAIL(fault,
                        "%s of [%s] needs %s, but the service cannot see %s; move it "
                        "to %s",
                        key, account->section, names[i], folder, home);
        }
    }
    return true;
}

/* A word that names nothing yet may be a scratch file of the command's own. */
static bool command_is_in_sight(struct arena *arena, const struct account *account,
                                struct fault *fault)
{
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(account->secret, NULL, &words, NULL);
    for (size_t i = 0; words != NULL && words[i] != NULL; i++) {
        const char *const equals = strchr(words[i], '=');
        const char *const word = equals != NULL ? equals + 1 : words[i];
        const char *const path =
            *word == '/' ? word : home_path(arena, account->home, word);
        if ((access(path, F_OK) == 0 || errno == EACCES) &&
            !is_in_sight(account,
                         string_format(arena, "%s-command", account->secret_key), path,
                         fault)) {
            return false;
        }
    }
    return true;
}

static bool account_is_in_sight(struct arena *arena, const struct account *account,
                                struct fault *fault)
{
    return account->host == NULL ||
           ((account->ca_file == NULL ||
             is_in_sight(account, "ca-file", account->ca_file, fault)) &&
            (account->secret_source != SECRET_FILE ||
             is_in_sight(account, string_format(arena, "%s-file", account->secret_key),
                         account->secret, fault)) &&
            (account->secret_source != SECRET_COMMAND ||
             command_is_in_sight(arena, account, fault)));
}

bool host_files_in_sight(struct arena *arena, const struct config *config,
                         struct fault *fault)
{
    return every_account(arena, config, account_is_in_sight, fault);
}
