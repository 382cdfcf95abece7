#include "daemon/config/forum_settings.h"

#include <glib.h>

#include "daemon/config/url.h"
#include "daemon/config/values.h"
#include "daemon/os/duration.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-"

enum {
    LONGEST_NAME = 30,
    LONGEST_REST = 200,
    LEAST_LIMIT = 500,
    MOST_LIMIT = 1000 * 1000,
    USUAL_POST = 32000,
    NODEBB_CHAT = 1000,
};

static bool read_name(const struct ini_section *section, const struct config *config,
                      const char **name, struct fault *fault)
{
    /* These begin a webhook's address. */
    static const char *const taken[] = {"discord", "slack", "json", NULL};
    g_autofree char *lower = g_ascii_strdown(section->name, -1);
    *name = arena_string(section->arena, lower);
    if (*lower == '\0' || lower[strspn(lower, NAME_CHARACTERS)] != '\0' ||
        strlen(lower) > LONGEST_NAME || g_strv_contains(taken, lower)) {
        return INI_FAIL(section, NULL, fault,
                        "name the forum like [forum club], in up to %d letters, digits "
                        "and hyphens, but not discord, slack or json",
                        LONGEST_NAME);
    }
    for (int32_t i = 0; i < config->forum_count; i++) {
        if (string_equals(config->forums[i].name, lower)) {
            return INI_FAIL(section, NULL, fault, "there is already a [forum %s]",
                            lower);
        }
    }
    return true;
}

static bool read_url(struct ini_section *section, const char **url, struct fault *fault)
{
    struct fault cause;
    if (!ini_require(section, "url", fault) || !ini_text(section, "url", url, fault)) {
        return false;
    }
    if (!url_check(*url, &cause)) {
        return INI_FAIL(section, "url", fault, "%s", cause.message);
    }
    size_t length = strlen(*url);
    while ((*url)[length - 1] == '/') {
        length--;
    }
    *url = arena_substring(section->arena, *url, length);
    return strpbrk(*url, "?#") == NULL ||
           INI_FAIL(section, "url", fault,
                    "give the address of the forum's front page");
}

/* A key meant for one forum must never go to another, so only a home with one forum has
 * a credential without its name. */
static bool read_forum_secret(struct ini_section *section, const char *name,
                              const char *key, bool is_alone, struct account *account,
                              struct fault *fault)
{
    struct arena *const arena = section->arena;
    account->secret_key = key;
    account->credential = string_format(arena, "fieldpost.forum-%s-%s", name, key);
    account->common_credential = is_alone
                                     ? string_format(arena, "fieldpost.forum-%s", key)
                                     : account->credential;
    return read_secret(section, account, fault);
}

static bool read_forum(struct ini_section *section, bool is_alone,
                       struct forum_settings *forum, struct fault *fault)
{
    static const char *const kinds[] = {
        [FORUM_DISCOURSE] = "discourse", [FORUM_NODEBB] = "nodebb", NULL};
    const struct duration_range poll = {1, (int64_t)25 * MINUTE, "from 1s to 25m",
                                        false};
    struct account *const account = &forum->account;
    int32_t kind = 0;
    if (!ini_require(section, "kind", fault) ||
        !ini_choice(section, "kind", kinds, &kind, fault) ||
        !read_url(section, &forum->url, fault) ||
        !ini_text(section, "user", &account->user, fault) ||
        !read_connection(section, account, fault)) {
        return false;
    }
    forum->kind = (enum forum_kind)kind;
    forum->longest_message = kind == FORUM_NODEBB ? NODEBB_CHAT : USUAL_POST;
    account->section = string_format(section->arena, "forum %s", forum->name);
    account->host = forum->url;
    forum->password = *account;
    forum->password.secret_source = SECRET_CREDENTIAL;
    return read_forum_secret(section, forum->name, "key", is_alone, account, fault) &&
           (kind != FORUM_NODEBB ||
            read_forum_secret(section, forum->name, "password", is_alone,
                              &forum->password, fault)) &&
           read_duration(section, "poll", poll, &forum->poll, fault) &&
           ini_number(section, "longest-post", LEAST_LIMIT, MOST_LIMIT,
                      &forum->longest_post, fault) &&
           ini_number(section, "longest-message", LEAST_LIMIT, MOST_LIMIT,
                      &forum->longest_message, fault) &&
           ini_finish(section, fault) && ini_require(section, "user", fault);
}

bool forum_settings_read(const struct ini *ini, const char *home, struct config *config,
                         struct fault *fault)
{
    int32_t count = 0;
    for (int32_t i = 0; i < ini->section_count; i++) {
        count += string_equals(ini->sections[i].kind, "forum");
    }
    for (int32_t i = 0; i < ini->section_count; i++) {
        struct ini_section *const section = &ini->sections[i];
        if (!string_equals(section->kind, "forum")) {
            continue;
        }
        struct forum_settings forum = {
            .account = {.home = arena_string(section->arena, home), .timeout = 30},
            .poll = 30,
            .longest_post = USUAL_POST};
        if (!read_name(section, config, &forum.name, fault) ||
            !read_forum(section, count == 1, &forum, fault)) {
            return false;
        }
        *ARENA_PUSH(section->arena, config->forums, config->forum_count) = forum;
    }
    return true;
}

bool is_forum_address(const char *address)
{
    const char *const colon = strchr(address, ':');
    return colon != NULL && (colon[1] == '@' || strchr(address, '@') == NULL);
}

const char *forum_address_rest(const char *address)
{
    return strchr(address, ':') + 1;
}

const struct forum_settings *forum_of_address(const struct config *config,
                                              const char *address, struct fault *fault)
{
    const char *const rest = forum_address_rest(address);
    const size_t length = (size_t)(rest - 1 - address);
    bool is_sound = *rest != '\0' && strlen(rest) <= LONGEST_REST &&
                    strpbrk(rest, "@,:/") == NULL && g_utf8_validate(rest, -1, NULL);
    for (const char *at = rest; *at != '\0'; at++) {
        is_sound = is_sound && (uint8_t)*at > ' ';
    }
    if (!is_sound) {
        fault_set(fault,
                  "\"%.300s\" is not a forum address: write it like club:alice, with "
                  "the name as it is in the page's address, and no @",
                  address);
        return NULL;
    }
    for (int32_t i = 0; i < config->forum_count; i++) {
        const struct forum_settings *const forum = &config->forums[i];
        if (strlen(forum->name) == length &&
            g_ascii_strncasecmp(forum->name, address, length) == 0) {
            return forum;
        }
    }
    fault_set(fault, "\"%.300s\" needs a [forum %.*s] section in fieldpost.conf",
              address, (int)MIN(length, LONGEST_REST), address);
    return NULL;
}
