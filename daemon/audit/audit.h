/* Checks a ledger, and a player's saved mails against it, with no home at hand. */
#ifndef DAEMON_AUDIT_AUDIT_H
#define DAEMON_AUDIT_AUDIT_H

#include "daemon/audit/saved_mail.h"
#include "daemon/match/ledger.h"
#include "daemon/wording/document.h"
#include "daemon/wording/templates.h"

struct mail_tally {
    int32_t invitations;
    int32_t reports;          /* invitations among them */
    int32_t reports_reworded; /* in another house style or release */
    int32_t receipts;
    int32_t order_sets;  /* turns' orders that match a last receipt */
    int32_t unreceipted; /* those with no receipt among the mails */
    int32_t passed_over;
    int32_t notices;   /* turns whose seal is that of a notice */
    int32_t cuts_sent; /* turns whose salt is in a reply */
    int32_t cuts_late;
    int32_t unasked; /* uncut turns with no notice */
    int32_t hurried; /* uncut turns that were reported before the notice's deadline */
};

/* Set the first two, and leave the rest zero. */
struct audit {
    const struct wording *wording;
    const struct ledger *ledger;
    struct match *match; /* the replay, once the seed is known */
    int32_t roll_counts[STREAM_COUNT];
    bool mails_given;
    struct mail_tally mails;
    const char *failure; /* the first thing that is wrong, in words */
    bool mails_at_fault; /* the failure is no evidence against the ledger */
};

bool audit_ledger(struct audit *audit);

/* Only after the ledger has passed. */
bool audit_mails(struct audit *audit, struct saved_mails mails);

/* The last part of that. `chosen` are those of `all` that are this game's. */
bool audit_cuts(struct audit *audit, struct saved_mails chosen, struct saved_mails all);

/* What was checked, the host's hand, each side's luck, and last the verdict. */
struct document *audit_findings(const struct audit *audit);

/* Parts of that. A count of 0 is not mentioned. */
void audit_tell_cuts(const struct audit *audit, struct document *document);
void audit_count(const struct audit *audit, struct document *document, const char *key,
                 int32_t count);

/* Records the failure and is false. */
#define AUDIT_FAIL(audit, ...)                                                         \
    ((audit)->failure = SAY((audit)->wording, __VA_ARGS__), false)

#endif
