/* The cuts in a ledger, against the notices that the referee signed and the words that
 * the player sent. */
#include "daemon/audit/audit.h"

#include "daemon/match/cut_turns.h"
#include "daemon/report/sections/report.h"
#include "parser/orders/salt.h"

/* What a player's mails hold for one turn. */
struct evidence {
    int32_t turn;
    const struct saved_mail *notice; /* the one with the latest deadline; or NULL */
    const struct saved_mail *first;  /* the earliest reply with a sound cut; or NULL */
    const char *first_words;
    const struct saved_mail *used; /* the earliest with the ledger's words; or NULL */
};

static bool is_notice_of(const struct saved_mail *mail, int32_t turn)
{
    return mail->proof.kind == CLAIM_SEAL && mail->proof.turn + 1 == turn;
}

/* A game that is resigned or called off takes no dice, so the seal lapses. */
static bool seal_binds(const struct audit *audit, int32_t turn)
{
    return turn < audit->ledger->turn_count &&
           (audit->match == NULL || !match_ended_unplayed(audit->match, turn));
}

static bool check_notices(struct audit *audit, struct saved_mails chosen,
                          struct evidence *evidence)
{
    const char *const turn = say_number(audit->wording, evidence->turn);
    for (int32_t i = 0; i < chosen.count; i++) {
        const struct saved_mail *const mail = &chosen.items[i];
        const struct saved_mail *const known = evidence->notice;
        if (!is_notice_of(mail, evidence->turn)) {
            continue;
        }
        if (known != NULL && !digest_equals(&known->proof.facts, &mail->proof.facts)) {
            return AUDIT_FAIL(audit, "cut.audit.asked-twice", "turn", turn, "mail",
                              known->name, "other", mail->name);
        }
        if (known == NULL || known->proof.due < mail->proof.due) {
            evidence->notice = mail;
        }
    }
    return evidence->notice == NULL || !seal_binds(audit, evidence->turn) ||
           string_equals(evidence->notice->proof.facts.hex,
                         audit->ledger->turns[evidence->turn].seal) ||
           AUDIT_FAIL(audit, "cut.audit.other-seal", "turn", turn, "mail",
                      evidence->notice->name);
}

/* So they are of one seat and one turn. */
static bool has_same_token(const struct saved_mail *a, const struct saved_mail *b)
{
    return string_equals(a->token.signature, b->token.signature);
}

/* One that was written before the notice could not count, and was refused. */
static bool answers_notice(const struct saved_mail *reply, struct saved_mails all,
                           const struct audit *audit, int32_t turn)
{
    for (int32_t i = 0; reply->cut_count > 0 && i < all.count; i++) {
        const struct saved_mail *const mail = &all.items[i];
        if (mail->state == PROOF_HOLDS && is_notice_of(mail, turn) &&
            string_equals(mail->proof.commitment.hex, audit->ledger->commitment) &&
            (mail == reply ||
             (mail->from_referee && mail->id != NULL && has_same_token(mail, reply) &&
              (string_equals(mail->id, reply->answers) || mail->date < reply->date)))) {
            return true;
        }
    }
    return false;
}

static bool is_earlier(const struct saved_mail *mail, const struct saved_mail *other)
{
    return other == NULL || mail->date < other->date;
}

/* A cut is held against the host only if it is sound on whichever line it ends. */
static void weigh_reply(const struct audit *audit, const struct saved_mail *reply,
                        const char *const *salts, struct evidence *evidence)
{
    for (int32_t i = 0; i < reply->cut_count; i++) {
        const struct possible_cut *const cut = &reply->cuts[i];
        bool is_sound = true;
        for (int32_t n = 0; n < cut->count; n++) {
            is_sound &= salt_flaw(audit->wording->arena, cut->salts[n], salts,
                                  evidence->turn) == SALT_SOUND;
            if (*cut->salts[n] != '\0' &&
                string_equals(cut->salts[n], salts[evidence->turn]) &&
                is_earlier(reply, evidence->used)) {
                evidence->used = reply;
            }
        }
        if (is_sound && is_earlier(reply, evidence->first)) {
            evidence->first = reply;
            evidence->first_words = cut->salts[0];
        }
        if (is_sound) {
            return;
        }
    }
}

/* Otherwise the words may be a team-mate's, who cut first. */
static bool cuts_alone(const struct audit *audit, int32_t seat)
{
    if (audit->match == NULL) {
        return audit->ledger->seat_count == SIDE_COUNT;
    }
    const struct scenario *const scenario = audit->match->scenario;
    int32_t seats = 0;
    for (int32_t i = 0; seat != NONE && i < scenario->seat_count; i++) {
        seats += scenario->seats[i].side == scenario->seats[seat].side;
    }
    return seats == 1;
}

static bool check_words(struct audit *audit, const struct evidence *evidence,
                        const char *salt)
{
    const struct saved_mail *const first = evidence->first;
    const struct saved_mail *const used = evidence->used;
    const char *const turn = say_number(audit->wording, evidence->turn);
    if (used != NULL) {
        audit->mails.cuts_sent++;
        return first == NULL || !is_earlier(first, used) ||
               !has_same_token(first, used) ||
               AUDIT_FAIL(audit, "cut.audit.second-words", "turn", turn, "mail",
                          first->name, "other", used->name);
    }
    if (first == NULL ||
        (*salt != '\0' && !cuts_alone(audit, evidence->notice->proof.seat))) {
        return true;
    }
    if (*salt == '\0' && first->date > evidence->notice->proof.due) {
        audit->mails.cuts_late++;
        return true;
    }
    return AUDIT_FAIL(audit, *salt == '\0' ? "cut.audit.ignored" : "cut.audit.swapped",
                      "turn", turn, "mail", first->name, "words", evidence->first_words,
                      "found", salt);
}

/* A player who sees their words in a report must be able to rely on it. */
static bool check_report(struct audit *audit, const struct saved_mail *mail)
{
    const struct wording *const wording = audit->wording;
    const struct proof *const proof = &mail->proof;
    const char *const salt = audit->ledger->turns[proof->turn].salt;
    const bool is_our_wording = string_equals(
        proof->wording_hash, proof_wording_hash(wording->arena, wording->templates));
    const char *const shown =
        is_our_wording ? report_of_cut(wording, proof->turn, salt) : salt;
    return strstr(proof->text, proof_squeeze(wording->arena, shown)) != NULL ||
           AUDIT_FAIL(audit, "cut.audit.false-report", "turn",
                      say_number(wording, proof->turn), "mail", mail->name);
}

static bool check_turn(struct audit *audit, struct saved_mails chosen,
                       struct saved_mails all, const char *const *salts, int32_t turn)
{
    struct evidence evidence = {.turn = turn};
    if (!check_notices(audit, chosen, &evidence)) {
        return false;
    }
    if (!seal_binds(audit, turn)) {
        return true;
    }
    const bool is_uncut = *salts[turn] == '\0';
    if (evidence.notice == NULL) {
        audit->mails.unasked += is_uncut && audit->match != NULL &&
                                match_is_for_cutting(audit->match, turn);
        return true;
    }
    audit->mails.notices++;
    for (int32_t i = 0; i < all.count; i++) {
        if (answers_notice(&all.items[i], all, audit, turn)) {
            weigh_reply(audit, &all.items[i], salts, &evidence);
        }
    }
    bool holds = check_words(audit, &evidence, salts[turn]);
    bool is_hurried = false;
    for (int32_t i = 0; holds && i < chosen.count; i++) {
        const struct saved_mail *const mail = &chosen.items[i];
        if (mail->proof.kind == CLAIM_REPORT && mail->proof.turn == turn &&
            mail->proof.seat != NONE) {
            holds = check_report(audit, mail);
            is_hurried |=
                is_uncut && mail->date != 0 && mail->date < evidence.notice->proof.due;
        }
    }
    audit->mails.hurried += is_hurried;
    return holds;
}

bool audit_cuts(struct audit *audit, struct saved_mails chosen, struct saved_mails all)
{
    const struct ledger *const ledger = audit->ledger;
    const char **const salts =
        ARENA_ARRAY(audit->wording->arena, const char *, ledger->turn_count);
    for (int32_t turn = 0; turn < ledger->turn_count; turn++) {
        salts[turn] = ledger->turns[turn].salt;
    }
    /* One more, for a turn that is still sealed. */
    for (int32_t turn = 1; turn <= ledger->turn_count; turn++) {
        if (!check_turn(audit, chosen, all, salts, turn)) {
            return false;
        }
    }
    return true;
}

void audit_tell_cuts(const struct audit *audit, struct document *document)
{
    const struct wording *const wording = audit->wording;
    const struct ledger *const ledger = audit->ledger;
    if (ledger->host_plays == NULL) {
        return;
    }
    document_add(document, BLOCK_HEADING, SAY(wording, "cut.audit.heading"));
    document_add(document, BLOCK_PARAGRAPH,
                 SAY(wording, "cut.audit.host-plays", "seat", ledger->host_plays));
    int32_t cuts = 0;
    for (int32_t turn = 1; turn < ledger->turn_count; turn++) {
        const char *const salt = ledger->turns[turn].salt;
        cuts += *salt != '\0';
        if (*salt != '\0' ||
            (audit->match != NULL && match_is_for_cutting(audit->match, turn))) {
            document_item(document,
                          SAY(wording,
                              *salt != '\0' ? "cut.audit.words" : "cut.audit.none",
                              "turn", say_number(wording, turn), "words", salt));
        }
    }
    audit_count(audit, document, "cut.audit.notices", audit->mails.notices);
    audit_count(audit, document, "cut.audit.sent", audit->mails.cuts_sent);
    audit_count(audit, document, "cut.audit.late", audit->mails.cuts_late);
    audit_count(audit, document, "cut.audit.unasked", audit->mails.unasked);
    audit_count(audit, document, "cut.audit.hurried", audit->mails.hurried);
    audit_count(audit, document, "cut.audit.unproved",
                audit->mails_given ? cuts - audit->mails.cuts_sent : 0);
}
