/* What the referee signed at the time, against what its ledger says now. */
#include "daemon/audit/audit.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/report/sections/report.h"
#include "daemon/wording/writers.h"

#define MAIL_FAIL(audit, ...)                                                          \
    ((audit)->mails_at_fault = true, AUDIT_FAIL(audit, __VA_ARGS__))

static int compare(int32_t a, int32_t b)
{
    return (a > b) - (a < b);
}

/* As they were sent: a turn's reports, then each seat's receipts for the next. */
static int in_game_order(const void *first, const void *second)
{
    const struct saved_mail *const mails[] = {first, second};
    const struct proof *const a = &mails[0]->proof;
    const struct proof *const b = &mails[1]->proof;
    const int orders[] = {compare(a->turn, b->turn),
                          compare((int32_t)a->kind, (int32_t)b->kind),
                          compare(a->seat, b->seat), compare(a->serial, b->serial),
                          strcmp(a->signature, b->signature)};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return strcmp(mails[0]->name, mails[1]->name);
}

/* One mail may be saved twice, or quoted whole in its reply. */
static void drop_copies(struct saved_mails *sorted)
{
    int32_t kept = 1;
    for (int32_t i = 1; i < sorted->count; i++) {
        if (!string_equals(sorted->items[i].proof.signature,
                           sorted->items[kept - 1].proof.signature)) {
            sorted->items[kept++] = sorted->items[i];
        }
    }
    sorted->count = kept;
}

/* Keeps this game's signed mails. A reply that quotes one badly is passed over, but the
 * referee's own mail must be whole. */
static bool choose_mails(struct audit *audit, struct saved_mails all,
                         struct saved_mails *chosen)
{
    for (int32_t i = 0; i < all.count; i++) {
        const struct saved_mail *const mail = &all.items[i];
        const bool of_this_game = mail->state != PROOF_ABSENT &&
                                  string_equals(mail->proof.game, audit->ledger->game);
        if (of_this_game && mail->state == PROOF_HOLDS) {
            *ARENA_PUSH(audit->wording->arena, chosen->items, chosen->count) = *mail;
        } else if (of_this_game && mail->from_referee) {
            return MAIL_FAIL(audit,
                             mail->state == PROOF_FORGED ? "audit.mail-forged"
                                                         : "audit.mail-altered",
                             "mail", mail->name);
        } else {
            audit->mails.passed_over++;
        }
    }
    if (chosen->count == 0) {
        return MAIL_FAIL(audit, "audit.no-mails", "game", audit->ledger->game);
    }
    qsort(chosen->items, (size_t)chosen->count, sizeof *chosen->items, in_game_order);
    drop_copies(chosen);
    return true;
}

static bool was_restored(const struct ledger *ledger, int32_t by_turn)
{
    for (int32_t i = 0; i < ledger->act_count; i++) {
        if (ledger->acts[i].turn <= by_turn &&
            string_equals(ledger->acts[i].what, "restore")) {
            return true;
        }
    }
    return false;
}

static bool name_other_stamp(struct audit *audit, struct saved_mails mails,
                             const struct saved_mail *mail)
{
    const char *const turn = say_number(audit->wording, mail->proof.turn);
    const struct saved_mail *rival = NULL;
    for (int32_t i = 0; i < mails.count; i++) {
        const struct saved_mail *const other = &mails.items[i];
        if (other->proof.turn == mail->proof.turn &&
            !digest_equals(&other->proof.stamp, &mail->proof.stamp) &&
            (rival == NULL || other->proof.seat == mail->proof.seat)) {
            rival = other;
        }
    }
    if (rival != NULL) {
        return AUDIT_FAIL(audit,
                          rival->proof.seat == mail->proof.seat ? "audit.rolled-twice"
                                                                : "audit.two-games",
                          "turn", turn, "mail", mail->name, "other", rival->name);
    }
    return AUDIT_FAIL(audit,
                      was_restored(audit->ledger, mail->proof.turn)
                          ? "audit.rolled-after-restore"
                          : "audit.rebuilt",
                      "turn", turn, "mail", mail->name);
}

static bool has_orders(struct audit *audit, const struct saved_mail *mail, int32_t turn,
                       const struct digest *signed_orders)
{
    const struct digest facts =
        proof_order_facts(audit->wording->arena, audit->match->scenario,
                          mail->proof.seat, audit->ledger->turns[turn].orders);
    return digest_equals(&facts, signed_orders) ||
           AUDIT_FAIL(audit, "audit.other-orders", "turn",
                      say_number(audit->wording, turn), "seat",
                      audit->ledger->seats[mail->proof.seat], "mail", mail->name);
}

static bool check_hashes(struct audit *audit, struct saved_mails mails,
                         const struct saved_mail *mail)
{
    const struct ledger *const ledger = audit->ledger;
    const struct proof *const proof = &mail->proof;
    const char *const turn = say_number(audit->wording, proof->turn);
    if (!string_equals(proof->commitment.hex, ledger->commitment) ||
        proof->seat >= ledger->seat_count) {
        return AUDIT_FAIL(audit, "audit.other-commitment", "mail", mail->name);
    }
    if (ledger->signing_key == NULL ||
        !string_equals(proof->key.hex, ledger->signing_key)) {
        return AUDIT_FAIL(audit, "audit.other-signer", "mail", mail->name);
    }
    if (proof->turn >= ledger->turn_count) {
        return ledger->seed == NULL ? MAIL_FAIL(audit, "audit.old-ledger", "turn", turn,
                                                "mail", mail->name)
                                    : AUDIT_FAIL(audit, "audit.turn-erased", "turn",
                                                 turn, "mail", mail->name);
    }
    /* Changed orders change the stamp too, but they are the better thing to name. */
    if (proof->kind == CLAIM_REPORT && proof->serial > 0 && proof->seat != NONE &&
        audit->match != NULL &&
        !has_orders(audit, mail, proof->turn - proof->earlier, &proof->orders)) {
        return false;
    }
    return string_equals(proof->stamp.hex, ledger->turns[proof->turn].stamp) ||
           name_other_stamp(audit, mails, mail);
}

static bool has_record(const struct wording *wording, const struct document *record,
                       const char *squeezed)
{
    for (int32_t i = 0; i < record->block_count; i++) {
        const struct document passage = {
            .arena = wording->arena, .blocks = &record->blocks[i], .block_count = 1};
        if (strstr(squeezed, proof_squeeze(wording->arena,
                                           write_text(wording->arena, &passage))) ==
            NULL) {
            return false;
        }
    }
    return true;
}

static bool says_what_happened(const struct audit *audit, const struct proof *proof)
{
    const struct wording *const wording = audit->wording;
    struct earlier_turn *const earlier =
        ARENA_ARRAY(wording->arena, struct earlier_turn, proof->earlier);
    for (int32_t i = 0; i < proof->earlier; i++) {
        earlier[i].view = match_view(wording->arena, audit->match,
                                     proof->turn - proof->earlier + i, proof->seat);
    }
    const struct view view =
        match_view(wording->arena, audit->match, proof->turn, proof->seat);
    return has_record(wording, report_record(wording, &view, earlier, proof->earlier),
                      proof->text);
}

static bool check_report(struct audit *audit, const struct saved_mail *mail)
{
    const struct wording *const wording = audit->wording;
    const struct proof *const proof = &mail->proof;
    audit->mails.reports++;
    audit->mails.invitations += proof->turn == 0;
    if (audit->match == NULL) {
        return true;
    }
    const struct digest facts = proof_report_facts(
        wording->arena, audit->match, proof->seat, proof->turn, proof->earlier);
    /* A forum post is in its host's markup. */
    const bool comparable =
        proof->seat != NONE &&
        string_equals(proof->wording_hash,
                      proof_wording_hash(wording->arena, wording->templates));
    audit->mails.reports_reworded += !comparable;
    return (digest_equals(&facts, &proof->facts) &&
            (!comparable || says_what_happened(audit, proof))) ||
           AUDIT_FAIL(audit, "audit.false-report", "turn",
                      say_number(wording, proof->turn), "mail", mail->name);
}

static bool is_superseded(struct saved_mails mails, int32_t index)
{
    const struct proof *const proof = &mails.items[index].proof;
    for (int32_t i = index + 1; i < mails.count; i++) {
        const struct proof *const later = &mails.items[i].proof;
        if (later->turn != proof->turn || later->seat != proof->seat) {
            return false;
        }
        if (later->serial > proof->serial ||
            (later->serial == proof->serial &&
             digest_equals(&later->facts, &proof->facts))) {
            return true;
        }
    }
    return false;
}

static bool check_receipt(struct audit *audit, struct saved_mails mails, int32_t index)
{
    const struct saved_mail *const mail = &mails.items[index];
    const int32_t turn = mail->proof.turn + 1;
    audit->mails.receipts++;
    /* Orders that a take-back or a ruling overtook were handed back, or receipted anew.
     */
    if (audit->match == NULL || turn >= audit->ledger->turn_count ||
        audit->ledger->turns[turn].kind != NULL || mail->proof.seat == NONE ||
        is_superseded(mails, index)) {
        return true;
    }
    audit->mails.order_sets++;
    return has_orders(audit, mail, turn, &mail->proof.facts);
}

/* Orders that a host made up for a silent player have no receipt to contradict them. */
static void count_unreceipted(struct audit *audit, struct saved_mails mails,
                              int32_t seat)
{
    bool *const receipted =
        ARENA_ARRAY(audit->wording->arena, bool, audit->ledger->turn_count + 1);
    bool is_ours = false;
    for (int32_t i = 0; i < mails.count; i++) {
        const struct proof *const proof = &mails.items[i].proof;
        is_ours = is_ours || proof->seat == seat;
        if (proof->seat == seat && proof->kind == CLAIM_RECEIPT) {
            receipted[proof->turn + 1] = true;
        } else if (proof->seat == seat && proof->serial > 0) {
            receipted[proof->turn - proof->earlier] = true;
        }
    }
    const struct digest no_orders = digest_of(string_bytes(""));
    for (int32_t turn = 1; is_ours && turn < audit->ledger->turn_count; turn++) {
        const struct digest facts =
            proof_order_facts(audit->wording->arena, audit->match->scenario, seat,
                              audit->ledger->turns[turn].orders);
        audit->mails.unreceipted += !receipted[turn] &&
                                    audit->ledger->turns[turn].kind == NULL &&
                                    !digest_equals(&facts, &no_orders);
    }
}

/* A report that holds a receipt counts as that receipt too. Its own stamp, which
 * follows from all before it, has been checked. */
static struct saved_mails receipts_among(struct arena *arena, struct saved_mails mails)
{
    struct saved_mails receipts = {0};
    for (int32_t i = 0; i < mails.count; i++) {
        struct saved_mail mail = mails.items[i];
        if (mail.proof.kind == CLAIM_REPORT && mail.proof.serial > 0) {
            mail.proof.kind = CLAIM_RECEIPT;
            mail.proof.turn -= mail.proof.earlier + 1;
            mail.proof.facts = mail.proof.orders;
        }
        if (mail.proof.kind == CLAIM_RECEIPT) {
            *ARENA_PUSH(arena, receipts.items, receipts.count) = mail;
        }
    }
    if (receipts.count > 0) {
        qsort(receipts.items, (size_t)receipts.count, sizeof *receipts.items,
              in_game_order);
    }
    return receipts;
}

bool audit_mails(struct audit *audit, struct saved_mails mails)
{
    struct saved_mails chosen = {0};
    audit->mails_given = true;
    if (!choose_mails(audit, mails, &chosen)) {
        return false;
    }
    for (int32_t i = 0; i < chosen.count; i++) {
        const struct saved_mail *const mail = &chosen.items[i];
        if (!check_hashes(audit, chosen, mail) ||
            (mail->proof.kind == CLAIM_REPORT && !check_report(audit, mail))) {
            return false;
        }
    }
    const struct saved_mails receipts = receipts_among(audit->wording->arena, chosen);
    for (int32_t i = 0; i < receipts.count; i++) {
        if (!check_receipt(audit, receipts, i)) {
            return false;
        }
    }
    for (int32_t seat = 0; audit->match != NULL && seat < audit->ledger->seat_count;
         seat++) {
        count_unreceipted(audit, chosen, seat);
    }
    return audit_cuts(audit, chosen, mails);
}
