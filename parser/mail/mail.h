/* An incoming mail, from raw bytes to what the referee needs to know of it. The daemon
 * reads mail through daemon/mail/sandbox.h, which runs this in a child. */
#ifndef PARSER_MAIL_MAIL_H
#define PARSER_MAIL_MAIL_H

#include <stdint.h>

#include "parser/text/opening_mark.h"
#include "parser/reply/html.h"
#include "parser/text/text.h"

/* Every mail from the referee has this header, by which an echo is known. */
#define MAIL_OWN_HEADER "X-Fieldpost"

enum {
    LIMIT_MAIL_BYTES = 32 * 1024 * 1024,
    LIMIT_MAIL_HEADER_BYTES = 256 * 1024, /* of the mail, or of any one part */
    LIMIT_MAIL_DEPTH = 32,
    LIMIT_MAIL_PARTS = 1000,
    LIMIT_MAIL_HTML_BYTES = 2 * 1024 * 1024, /* all HTML parts together */
};

enum mail_limit {
    MAIL_WITHIN_LIMITS,
    MAIL_TOO_BIG,
    MAIL_HEADERS_TOO_BIG,
    MAIL_TOO_DEEP,
    MAIL_TOO_MANY_PARTS,
    MAIL_HTML_TOO_BIG,
    MAIL_HTML_TOO_DEEP,
    MAIL_CUT_SHORT, /* in what its sender typed */
};

enum mail_kind {
    MAIL_HUMAN,
    MAIL_VACATION,
    MAIL_LIST,
    MAIL_OWN, /* the referee's mail, come back */
    MAIL_BOUNCE,
    MAIL_AUTOMATIC, /* any other: a read receipt, an abuse report, a challenge */
};

enum dmarc_result { DMARC_UNKNOWN, DMARC_PASS, DMARC_FAIL };

struct mail_bounce {
    bool permanent;         /* false for a delay, and when the notice does not say */
    bool blames_sender;     /* as for its quota: the same mail may go later */
    const char *recipient;  /* the address that failed, in lower case */
    const char *status;     /* "5.1.1" or "550" */
    const char *message_id; /* of the mail that failed; else search `whole_text` */
};

/* Every string is valid UTF-8, and "" rather than NULL when the mail lacks it. Texts
 * have LF line ends; the other strings hold no control character. A message id has no
 * angle brackets. */
struct mail {
    /* Past a limit the texts are empty, but the headers are read as far as they can
     * be, so that the sender can be told. */
    enum mail_limit limit;
    enum mail_kind kind;
    /* It was taken for a bounce by its words and names alone, which a player's own mail
     * may share. */
    bool may_be_human;

    const char *from;   /* in lower case; "" unless there is exactly one address */
    int32_t from_count; /* of addresses, over all From headers */
    const char *message_id;
    int64_t date; /* seconds since 1970, or 0 */
    const char *subject;
    const char **in_reply_to;
    int32_t in_reply_to_count;
    const char **references; /* oldest first */
    int32_t reference_count;
    const char **authentication_results; /* topmost first */
    int32_t authentication_result_count;

    const char *own_text;       /* what the sender wrote; "" for automatic mail */
    const char *typed_text;     /* that of automatic mail; else "" */
    const char *signature_text; /* what was left out as a signature or a footer */
    const char *quoted_text;    /* what they quoted, without the quote marks */
    const char *whole_text;     /* all of the text, attached mails and their ids too */
    const char *plain_part;     /* the first text/plain part, decoded and no more */

    const char **unread_files; /* attachments that may hold something, by name */
    int32_t unread_file_count;
    const char **list_names; /* those of them that are army lists */
    const char **list_texts;
    int32_t list_count;
    bool lacks_end; /* the text is whole, but attachments may be lost */

    struct mail_bounce bounce; /* when kind is MAIL_BOUNCE */
};

/* Any bytes give a mail. */
struct mail mail_read(struct arena *arena, struct bytes raw);

/* Only the headers, with empty texts. It is linear and does not recurse, so it is safe
 * outside the sandbox: for a mail that broke the child, or the start of a huge one. */
struct mail mail_read_headers(struct arena *arena, struct bytes raw);

/* From the topmost Authentication-Results that bears the provider's identifier, such as
 * "mx.google.com". */
enum dmarc_result mail_dmarc(const struct mail *mail, const char *provider);

/* The name to give mail_dmarc for the provider that received this mail, whichever of
 * its machines did. NULL if the mail bears none, or if `trusted`, which may be NULL,
 * already covers it. */
const char *mail_provider_to_trust(struct arena *arena, const struct mail *mail,
                                   const char *trusted);

/* A word for a template key or a log: "size", "headers", "depth", "parts", "html-size",
 * "html-depth", "cut". */
const char *mail_limit_name(enum mail_limit limit);

/* For the host: "the mail is larger than 32 MiB". */
const char *mail_limit_cause(enum mail_limit limit);

/* "human", "vacation", "list", "own", "bounce", "automatic". */
const char *mail_kind_name(enum mail_kind kind);

#endif
