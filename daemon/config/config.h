/* fieldpost.conf: the referee's settings and the mail accounts. Times are in seconds.
 */
#ifndef DAEMON_CONFIG_CONFIG_H
#define DAEMON_CONFIG_CONFIG_H

#include <stdint.h>

#include "daemon/config/web_settings.h"
#include "parser/text/fault.h"
#include "parser/text/text.h"

/* [referee] */
struct referee_settings {
    const char *address;
    const char *name;
    const char *host_address; /* for alerts and the digest; NULL for none */
    const char **members;
    int32_t member_count;
    const char *trusted_provider; /* its name in Authentication-Results, or NULL */
    const char *time_zone;        /* known to exist */
    int64_t turn_time;
    int64_t grace;
    int64_t reminder;       /* how long before a deadline; 0 for never */
    int64_t digest;         /* how often; 0 for never */
    int32_t mails_per_hour; /* from one seat; the rest wait */
    bool maps;
    bool attachments;         /* the order pad and the replay */
    const char *forum_format; /* as format_named reads it */
    int32_t forum_limit;      /* kilobytes in a post by mail; 0 for none */
    const char *webhook;      /* KIND:URL for new games, a secret; or NULL */
};

enum security { SECURITY_TLS, SECURITY_STARTTLS, SECURITY_NONE };
enum login { LOGIN_PASSWORD, LOGIN_XOAUTH2, LOGIN_NONE };

enum secret_source {
    SECRET_WRITTEN,
    SECRET_FILE,
    SECRET_COMMAND,
    SECRET_CREDENTIAL /* from systemd */
};

/* [imap], [smtp] or a part of [forum NAME] */
struct account {
    const char *section;
    const char *home; /* where password-command runs */
    const char *host; /* NULL if the section is absent, and a Maildir serves instead */
    uint16_t port;
    enum security security;
    enum login login;
    const char *user;
    const char *secret_key; /* what the file calls the secret: "password" or "key" */
    const char *credential; /* the names that systemd may have it under */
    const char *common_credential;
    enum secret_source secret_source;
    const char *secret;  /* the password, its file or its command */
    const char *ca_file; /* NULL for the system's authorities */
    int64_t timeout;
    const char *helo_name; /* SMTP only: the domain name to greet the server with */
};

struct send_rate {
    int32_t mails; /* 0 for no cap */
    int64_t period;
};

struct config {
    struct referee_settings referee;
    struct account imap;
    const char *mailbox;
    int64_t poll;
    struct account smtp;
    struct send_rate rate;
    struct forum_settings *forums;
    int32_t forum_count;
    struct web_settings web;
};

/* Reads the home's file. A fault names the file, the line and the cause. No password
 * is read or run until it is needed. */
bool config_load(struct arena *arena, const char *home, struct config *config,
                 struct fault *fault);

/* The same for the file's raw bytes; relative paths start from `home`. */
bool config_read(struct arena *arena, const char *home, struct bytes content,
                 struct config *config, struct fault *fault);

/* "imap mail.example.org:993", for messages. */
const char *account_name(struct arena *arena, const struct account *account);

/* The commented file that a new home starts with. The address must be valid. */
const char *config_first_text(struct arena *arena, const char *address);

#endif
