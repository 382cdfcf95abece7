#include "daemon/config/config.h"

#include <glib.h>
#include <string.h>
#include <strings.h>
#include <stdlib.h>

#include "daemon/config/address.h"
#include "daemon/config/forum_settings.h"
#include "daemon/config/url.h"
#include "daemon/config/values.h"
#include "daemon/config/webhook.h"
#include "daemon/home/home.h"
#include "daemon/os/duration.h"
#include "daemon/os/files.h"
#include "daemon/os/time_zone.h"
#include "parser/ini/ini.h"
#include "parser/text/decode.h"

#define HOST_CHARACTERS                                                                \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"

enum { LIMIT_CONFIG_BYTES = 1024 * 1024, MOST_MAILS_A_PERIOD = 100000 };

/* In kilobytes. Mailman holds a larger post for a moderator, unless told otherwise. */
enum { MAILMAN_LIMIT = 40, LEAST_FORUM_LIMIT = 20 };

static bool check_address(const struct ini_section *section, const char *key,
                          const char *address, struct fault *fault)
{
    struct fault cause;
    return address == NULL || address_check(address, &cause) ||
           INI_FAIL(section, key, fault, "%s", cause.message);
}

static bool read_address(struct ini_section *section, const char *key,
                         const char **address, struct fault *fault)
{
    return ini_text(section, key, address, fault) &&
           check_address(section, key, *address, fault);
}

static bool check_member(const struct ini_section *section, const struct config *config,
                         const char *address, struct fault *fault)
{
    struct fault cause;
    if (!is_forum_address(address)) {
        return check_address(section, "members", address, fault);
    }
    return forum_of_address(config, address, &cause) != NULL ||
           INI_FAIL(section, "members", fault, "%s", cause.message);
}

static bool read_members(struct ini_section *section, struct config *config,
                         struct fault *fault)
{
    struct referee_settings *const referee = &config->referee;
    static const char between[] = ", \t\n";
    const char *at = "";
    ini_paragraphs(section, "members", &at);
    for (at += strspn(at, between); *at != '\0'; at += strspn(at, between)) {
        const size_t length = strcspn(at, between);
        const char *const member = arena_substring(section->arena, at, length);
        if (!check_member(section, config, member, fault)) {
            return false;
        }
        *ARENA_PUSH(section->arena, referee->members, referee->member_count) = member;
        at += length;
    }
    return true;
}

static bool read_zone(struct ini_section *section, const char **zone,
                      struct fault *fault)
{
    return ini_text(section, "time-zone", zone, fault) &&
           (time_zone_exists(section->arena, *zone) ||
            INI_FAIL(section, "time-zone", fault,
                     "there is no time zone \"%s\"; write one such as Europe/London",
                     *zone));
}

static bool read_forum_limit(struct ini_section *section, int32_t *limit,
                             struct fault *fault)
{
    return ini_number(section, "forum-limit", 0, 1000000, limit, fault) &&
           (*limit == 0 || *limit >= LEAST_FORUM_LIMIT ||
            INI_FAIL(section, "forum-limit", fault,
                     "forum-limit is at least %d kilobytes, or 0 for none",
                     LEAST_FORUM_LIMIT));
}

static bool read_webhook(struct ini_section *section, const char **webhook,
                         struct fault *fault)
{
    enum webhook_kind kind = WEBHOOK_JSON;
    const char *url = NULL;
    struct fault cause;
    return ini_secret(section, "webhook", webhook, fault) &&
           (*webhook == NULL || webhook_read(*webhook, &kind, &url, &cause) ||
            INI_FAIL(section, "webhook", fault, "%s", cause.message));
}

static bool read_referee(struct ini_section *section, struct config *config,
                         struct fault *fault)
{
    struct referee_settings *const referee = &config->referee;
    static const char *const formats[] = {"text",   "html",      "markdown",
                                          "bbcode", "discourse", NULL};
    const struct duration_range turn = {1, LONGEST_DURATION, "at least 1s", false};
    const struct duration_range optional = {1, LONGEST_DURATION, "at least 1s", true};
    *referee = (struct referee_settings){.name = "Fieldpost referee",
                                         .time_zone = "UTC",
                                         .turn_time = (int64_t)3 * DAY,
                                         .reminder = DAY,
                                         .digest = WEEK,
                                         .mails_per_hour = 120,
                                         .forum_limit = MAILMAN_LIMIT,
                                         .maps = true,
                                         .attachments = true};
    int32_t format = 0;
    const bool read =
        read_address(section, "address", &referee->address, fault) &&
        ini_text(section, "name", &referee->name, fault) &&
        read_address(section, "host-address", &referee->host_address, fault) &&
        read_members(section, config, fault) &&
        ini_text(section, "trusted-provider", &referee->trusted_provider, fault) &&
        read_zone(section, &referee->time_zone, fault) &&
        read_duration(section, "turn-time", turn, &referee->turn_time, fault) &&
        read_duration(section, "grace", optional, &referee->grace, fault) &&
        read_duration(section, "reminder", optional, &referee->reminder, fault) &&
        read_duration(section, "digest", optional, &referee->digest, fault) &&
        ini_number(section, "mails-per-hour", 1, 1000000, &referee->mails_per_hour,
                   fault) &&
        ini_flag(section, "maps", &referee->maps, fault) &&
        ini_flag(section, "attachments", &referee->attachments, fault) &&
        read_forum_limit(section, &referee->forum_limit, fault) &&
        read_webhook(section, &referee->webhook, fault) &&
        ini_choice(section, "forum-format", formats, &format, fault);
    referee->forum_format = formats[format];
    return read && ini_finish(section, fault) && ini_require(section, "address", fault);
}

static bool read_host(struct ini_section *section, const char **host,
                      struct fault *fault)
{
    return ini_text(section, "host", host, fault) &&
           (*host == NULL || (*host)[strspn(*host, HOST_CHARACTERS)] == '\0' ||
            (g_hostname_is_ip_address(*host) && strchr(*host, '%') == NULL) ||
            INI_FAIL(section, "host", fault,
                     "host takes just the server's name; the port has a key of its "
                     "own"));
}

/* Either of port and security implies the other. */
static bool read_port(struct ini_section *section, struct account *account,
                      struct fault *fault)
{
    static const char *const securities[] = {[SECURITY_TLS] = "tls",
                                             [SECURITY_STARTTLS] = "starttls",
                                             [SECURITY_NONE] = "none",
                                             NULL};
    static const uint16_t imap_ports[] = {993, 143, 143};
    static const uint16_t smtp_ports[] = {465, 587, 25};
    const uint16_t *const usual =
        string_equals(section->kind, "imap") ? imap_ports : smtp_ports;
    int32_t port = 0;
    if (!ini_number(section, "port", 1, UINT16_MAX, &port, fault)) {
        return false;
    }
    int32_t security =
        port == 0 || port == usual[SECURITY_TLS] ? SECURITY_TLS : SECURITY_STARTTLS;
    if (!ini_choice(section, "security", securities, &security, fault)) {
        return false;
    }
    account->security = (enum security)security;
    account->port = port == 0 ? usual[security] : (uint16_t)port;
    return true;
}

static bool read_login(struct ini_section *section, struct account *account,
                       struct fault *fault)
{
    static const char *const logins[] = {[LOGIN_PASSWORD] = "password",
                                         [LOGIN_XOAUTH2] = "xoauth2",
                                         [LOGIN_NONE] = "none",
                                         NULL};
    int32_t login = account->security == SECURITY_NONE ? LOGIN_NONE : LOGIN_PASSWORD;
    const bool read = ini_choice(section, "auth", logins, &login, fault) &&
                      ini_text(section, "user", &account->user, fault) &&
                      read_secret(section, account, fault);
    account->login = (enum login)login;
    return read;
}

static bool check_account(const struct ini_section *section,
                          const struct account *account, struct fault *fault)
{
    const bool plain = account->security == SECURITY_NONE;
    if (!ini_finish(section, fault) || !ini_require(section, "host", fault)) {
        return false;
    }
    if (string_equals(section->kind, "imap") && account->login == LOGIN_NONE) {
        return INI_FAIL(section, plain ? "security" : "auth", fault,
                        "IMAP needs a login, with security = tls or starttls");
    }
    if (plain && (account->login != LOGIN_NONE || account->secret != NULL)) {
        return INI_FAIL(section, "security", fault,
                        "a password is never sent in clear; use tls or starttls");
    }
    return !plain || host_is_loopback(account->host) ||
           INI_FAIL(section, "security", fault,
                    "security = none is only for a server on localhost");
}

static bool read_account(struct ini_section *section, struct account *account,
                         struct fault *fault)
{
    return read_host(section, &account->host, fault) &&
           read_port(section, account, fault) && read_login(section, account, fault) &&
           read_connection(section, account, fault) &&
           check_account(section, account, fault);
}

static bool read_imap(struct ini_section *section, struct config *config,
                      struct fault *fault)
{
    /* A server may drop a connection that has idled for 30 minutes. */
    const struct duration_range poll = {1, (int64_t)25 * MINUTE, "from 1s to 25m",
                                        false};
    return ini_text(section, "mailbox", &config->mailbox, fault) &&
           read_duration(section, "poll", poll, &config->poll, fault) &&
           read_account(section, &config->imap, fault);
}

/* "30/minute", "500 / day" or "100/10m". */
static bool rate_read(struct arena *arena, const char *written, struct send_rate *rate)
{
    char *end = NULL;
    const long mails = strtol(written, &end, 10);
    const char *const slash = end + strspn(end, " ");
    struct fault unused;
    if (mails < 1 || mails > MOST_MAILS_A_PERIOD || *slash != '/') {
        return false;
    }
    rate->mails = (int32_t)mails;
    return (duration_read(slash + 1, &rate->period, &unused) ||
            duration_read(string_format(arena, "1 %s", slash + 1), &rate->period,
                          &unused)) &&
           rate->period > 0;
}

static bool read_smtp(struct ini_section *section, struct config *config,
                      struct fault *fault)
{
    const char *rate = "off";
    if (!ini_text(section, "rate", &rate, fault)) {
        return false;
    }
    if (strcasecmp(rate, "off") != 0 &&
        !rate_read(section->arena, rate, &config->rate)) {
        return INI_FAIL(section, "rate", fault,
                        "write the rate like 30/minute or 500/day, with from 1 to %d "
                        "mails",
                        MOST_MAILS_A_PERIOD);
    }
    const char **const name = &config->smtp.helo_name;
    *name = address_domain(config->referee.address);
    if (!ini_text(section, "helo-name", name, fault)) {
        return false;
    }
    if (!address_check(string_format(section->arena, "a@%s", *name), fault) ||
        (strchr(*name, '.') == NULL &&
         *name != address_domain(config->referee.address))) {
        return INI_FAIL(section, "helo-name", fault,
                        "write a full domain name, like referee.example.org");
    }
    return read_account(section, &config->smtp, fault);
}

bool config_read(struct arena *arena, const char *home, struct bytes content,
                 struct config *config, struct fault *fault)
{
    static const char *const kinds[] = {"referee", "imap", "smtp",
                                        "forum",   "web",  NULL};
    const char *const path = from_home(arena, home, HOME_CONFIG);
    const char *const text = decode_file(arena, path, content, fault);
    struct ini ini;
    struct ini_section *referee = NULL;
    struct ini_section *imap = NULL;
    struct ini_section *smtp = NULL;
    struct ini_section *web = NULL;
    if (text == NULL || !ini_read(arena, path, text, &ini, fault) ||
        !ini_only_kinds(&ini, kinds, fault) ||
        !ini_single(&ini, "referee", &referee, fault) ||
        !ini_single(&ini, "web", &web, fault) ||
        !ini_single(&ini, "imap", &imap, fault) ||
        !ini_single(&ini, "smtp", &smtp, fault)) {
        return false;
    }
    if (referee == NULL) {
        return FAIL(fault, "%s: it needs a [referee] section with an address", path);
    }
    *config = (struct config){.mailbox = "INBOX", .poll = MINUTE};
    if (!forum_settings_read(&ini, home, config, fault) ||
        !read_referee(referee, config, fault)) {
        return false;
    }
    config->imap = config->smtp =
        (struct account){.home = arena_string(arena, home),
                         .user = config->referee.address,
                         .secret_key = "password",
                         .common_credential = "fieldpost.password",
                         .timeout = 30};
    config->imap.credential = "fieldpost.imap-password";
    config->smtp.credential = "fieldpost.smtp-password";
    config->imap.section = "imap";
    config->smtp.section = "smtp";
    return (web == NULL || web_settings_read(web, home, &config->web, fault)) &&
           (imap == NULL || read_imap(imap, config, fault)) &&
           (smtp == NULL || read_smtp(smtp, config, fault));
}

bool config_load(struct arena *arena, const char *home, struct config *config,
                 struct fault *fault)
{
    struct bytes content;
    return file_read(arena, from_home(arena, home, HOME_CONFIG), LIMIT_CONFIG_BYTES,
                     &content, fault) &&
           config_read(arena, home, content, config, fault);
}

const char *account_name(struct arena *arena, const struct account *account)
{
    return string_format(arena, "%s %s:%d", account->section, account->host,
                         account->port);
}

const char *config_first_text(struct arena *arena, const char *address)
{
    return string_format(
        arena,
        "# Settings for fieldpost; \"man fieldpost.conf\" explains them all.\n"
        "# After a change, run \"fieldpost doctor\" and reload the daemon.\n"
        "\n"
        "[referee]\n"
        "address = %s\n"
        "# name = Fieldpost referee\n"
        "\n"
        "# Your own address, for alerts and a digest of who is holding up what.\n"
        "# host-address = you@example.org\n"
        "# digest = 7d\n"
        "\n"
        "# Who may start games by mail. Repeat the key for a long list.\n"
        "# members = alice@example.org, bob@example.org\n"
        "\n"
        "# Refuse mail that this provider's Authentication-Results calls forged.\n"
        "# trusted-provider = mx.example.org\n"
        "\n"
        "# time-zone = UTC\n"
        "# turn-time = 3d\n"
        "# grace = off\n"
        "# reminder = 1d\n"
        "# maps = on\n"
        "# attachments = on\n"
        "# forum-format = text\n"
        "# forum-limit = 40\n"
        "\n"
        "# Where new games are also posted: discord:URL, slack:URL or json:URL.\n"
        "# webhook = json:https://hooks.example.org/secret\n"
        "\n"
        "# A Discourse or NodeBB forum, whose members are then club:alice and so on.\n"
        "# [forum club]\n"
        "# kind = discourse\n"
        "# url = https://forum.example.org\n"
        "# user = referee\n"
        "# key-file = forum-key\n"
        "\n"
        "# The live table, which \"fieldpost web\" serves.\n"
        "# [web]\n"
        "# url = https://games.example.org\n"
        "# listen = 127.0.0.1:8080\n"
        "\n"
        "# With no imap section, mail is read from the Maildir mail/in.\n"
        "# With no password, password-file or password-command, the password is\n"
        "# the systemd credential /etc/credstore/fieldpost.password.\n"
        "# [imap]\n"
        "# host = imap.example.org\n"
        "# port = 993\n"
        "# security = tls\n"
        "# user = %s\n"
        "# password-file = password\n"
        "# ca-file = /etc/ssl/certs/ca-certificates.crt\n"
        "\n"
        "# With no smtp section, mail is written to the Maildir mail/out.\n"
        "# [smtp]\n"
        "# host = smtp.example.org\n"
        "# port = 587\n"
        "# security = starttls\n"
        "# user = %s\n"
        "# password-file = password\n"
        "# ca-file = /etc/ssl/certs/ca-certificates.crt\n"
        "# rate = 500/day\n",
        address, address, address);
}
