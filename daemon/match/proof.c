#include "daemon/match/proof.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>
#include <glib.h>

#include "daemon/match/fingerprint.h"
#include "daemon/os/version.h"
#include "parser/stored/canonical.h"
#include "parser/text/opening_mark.h"

#define FIRST_OPENING "[proof 1]"
#define SECOND_OPENING "[proof 2]"
#define THIRD_OPENING "[proof 3]"
#define SQUEEZED_SEAL "[proof3]mail:seal;"
#define SQUEEZED_RECEIPT "[proof1]mail:receipt;"
#define SIGNATURE_FIELD "signature:"

enum { WORDING_DIGITS = 16 };

static bool is_wide_blank(utf8proc_int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

const char *proof_squeeze(struct arena *arena, const char *text)
{
    utf8proc_uint8_t *const composed =
        g_str_is_ascii(text) ? NULL : utf8proc_NFC((const utf8proc_uint8_t *)text);
    const char *at = composed != NULL ? (const char *)composed : text;
    char *const squeezed = ARENA_ARRAY(arena, char, strlen(at) + 1);
    char *end = squeezed;
    while (*at != '\0') {
        const char *const start = at;
        const char byte = *at;
        if ((uint8_t)byte < 0x80) {
            at++;
            *end = byte;
            end += (byte > ' ') & (byte != '>');
        } else if (!is_wide_blank(utf8_take(&at, '?'))) {
            memcpy(end, start, (size_t)(at - start));
            end += at - start;
        }
    }
    *end = '\0';
    free(composed);
    return squeezed;
}

const char *proof_wording_hash(struct arena *arena, const struct templates *templates)
{
    int32_t count = 0;
    const struct sentence *const sentences = templates_all(templates, &count);
    struct arena *const scratch = arena_new();
    struct text all = text_new(scratch);
    text_add(&all, FIELDPOST_VERSION);
    for (int32_t i = 0; i < count; i++) {
        text_add_char(&all, '\n');
        text_add(&all, sentences[i].text);
    }
    const struct digest digest = digest_of(text_bytes(&all));
    arena_free(scratch);
    return arena_substring(arena, digest.hex, WORDING_DIGITS);
}

struct digest proof_report_facts(struct arena *arena, const struct match *match,
                                 int32_t seat, int32_t turn, int32_t earlier)
{
    struct text all = text_new(arena);
    struct digest facts = {0};
    for (int32_t told = turn - earlier; told <= turn; told++) {
        struct arena *const scratch = arena_new();
        const struct view view = match_view(scratch, match, told, seat);
        facts = fingerprint_of(&view.game, &view.rolls, 1);
        arena_free(scratch);
        text_add(&all, facts.hex);
    }
    return earlier == 0 ? facts : digest_of(text_bytes(&all));
}

static struct digest facts_of_orders(struct arena *arena,
                                     const struct scenario *scenario, int32_t seat,
                                     struct order_list all)
{
    struct turn_orders own = {.orders.items =
                                  ARENA_ARRAY(arena, struct order, all.count)};
    for (int32_t i = 0; i < all.count; i++) {
        if (all.items[i].seat == seat) {
            own.orders.items[own.orders.count++] = all.items[i];
        }
    }
    return digest_of(string_bytes(canonical_write(arena, scenario, &own)));
}

struct digest proof_order_facts(struct arena *arena, const struct scenario *scenario,
                                int32_t seat, const char *canonical_orders)
{
    struct turn_orders all;
    struct fault fault;
    return canonical_read(arena, scenario, canonical_orders, &all, &fault)
               ? facts_of_orders(arena, scenario, seat, all.orders)
               : digest_of(string_bytes(canonical_orders));
}

/* A provider's banner above the opening mark is no part of the mail. */
static const char *from_mark(const char *squeezed)
{
    const char *const mark = strstr(squeezed, MAIL_MARK);
    return mark != NULL ? mark : squeezed;
}

static struct digest facts_of(struct arena *arena, const struct claim *claim)
{
    if (claim->kind == CLAIM_SEAL) {
        return match_seal(claim->match, claim->orders);
    }
    if (claim->kind == CLAIM_RECEIPT) {
        return proof_order_facts(arena, claim->match->scenario, claim->seat,
                                 claim->orders);
    }
    return proof_report_facts(arena, claim->match, claim->seat, claim->turn,
                              claim->earlier);
}

const char *proof_block(struct arena *arena, const struct signer *signer,
                        const struct claim *claim, const char *text)
{
    static const char *const kinds[] = {
        [CLAIM_REPORT] = "report", [CLAIM_RECEIPT] = "receipt", [CLAIM_SEAL] = "seal"};
    const struct match *const match = claim->match;
    const struct digest facts = facts_of(arena, claim);
    struct arena *const scratch = arena_new();
    const struct digest text_digest =
        digest_of(string_bytes(from_mark(proof_squeeze(scratch, text))));
    arena_free(scratch);
    struct text block = text_new(arena);
    const bool says_more =
        claim->kind == CLAIM_REPORT && (claim->earlier > 0 || claim->serial > 0);
    const char *const opening =
        claim->kind == CLAIM_SEAL ? THIRD_OPENING : FIRST_OPENING;
    text_addf(&block, "\n%s\nmail: %s; game: %s; seat: %d; turn: %d;\n",
              says_more ? SECOND_OPENING : opening, kinds[claim->kind],
              match->terms.name, claim->seat + 1, claim->turn);
    if (claim->kind == CLAIM_RECEIPT) {
        text_addf(&block, "serial: %d; ready: %s;\n", claim->serial,
                  claim->ready ? "yes" : "no");
    } else if (claim->kind == CLAIM_SEAL) {
        text_addf(&block, "due: %" PRId64 ";\n", claim->due);
    } else {
        text_addf(&block, "wording: %s;\n",
                  proof_wording_hash(arena, claim->templates));
    }
    if (says_more) {
        text_addf(&block, "earlier: %d; serial: %d;\n", claim->earlier, claim->serial);
    }
    if (says_more && claim->serial > 0) {
        const struct digest orders =
            facts_of_orders(arena, match->scenario, claim->seat,
                            match->turns[claim->turn - claim->earlier].given);
        text_addf(&block, "orders: %s;\n", orders.hex);
    }
    text_addf(&block,
              "commitment: %s;\nstamp: %s;\nfacts: %s;\ntext: %s;\nsigner: %s;\n",
              match->keys->keys[0].hex, match->turns[claim->turn].hashes.stamp.hex,
              facts.hex, text_digest.hex, signer_public_key(signer));
    const char *const signature =
        signer_sign(arena, signer, string_bytes(proof_squeeze(arena, block.data)));
    text_addf(&block, SIGNATURE_FIELD " %.64s\n%s;\n", signature,
              signature + DIGEST_DIGITS);
    return block.data;
}

/* The last opening that begins a line: a player's chat never does. */
static const char *find_block(const char *text)
{
    const char *found = NULL;
    for (const char *line = text; *line != '\0'; line += strcspn(line, "\n")) {
        line += strspn(line, "\n> ");
        if (string_starts_with(line, FIRST_OPENING) ||
            string_starts_with(line, SECOND_OPENING) ||
            string_starts_with(line, THIRD_OPENING)) {
            found = line;
        }
    }
    return found;
}

/* In a squeezed block; "" if it is not there. */
static const char *field(struct arena *arena, const char *block, const char *name)
{
    const char *const label = string_format(arena, ";%s:", name);
    const char *const start = strstr(block, label);
    if (start == NULL) {
        return "";
    }
    const char *const value = start + strlen(label);
    return arena_substring(arena, value, strcspn(value, ";"));
}

static int32_t number_field(struct arena *arena, const char *block, const char *name)
{
    const long number = strtol(field(arena, block, name), NULL, 10);
    return number >= 0 && number < INT32_MAX ? (int32_t)number : INT32_MAX;
}

static enum claim_kind kind_of(const char *block)
{
    if (string_starts_with(block, SQUEEZED_SEAL)) {
        return CLAIM_SEAL;
    }
    return string_starts_with(block, SQUEEZED_RECEIPT) ? CLAIM_RECEIPT : CLAIM_REPORT;
}

enum proof_state proof_read(struct arena *arena, const char *mail_text,
                            struct proof *proof)
{
    const char *const opening = find_block(mail_text);
    if (opening == NULL) {
        return PROOF_ABSENT;
    }
    const char *const rest = proof_squeeze(arena, opening);
    const char *const end = strstr(rest, SIGNATURE_FIELD);
    const char *const block =
        arena_substring(arena, rest, end == NULL ? 0 : (size_t)(end - rest));
    const char *const before =
        arena_substring(arena, mail_text, (size_t)(opening - mail_text));
    *proof = (struct proof){
        .kind = kind_of(block),
        .game = field(arena, rest, "game"),
        .seat = number_field(arena, block, "seat") - 1,
        .turn = number_field(arena, block, "turn"),
        .earlier = number_field(arena, block, "earlier"),
        .serial = number_field(arena, block, "serial"),
        .due = strtoll(field(arena, block, "due"), NULL, 10),
        .wording_hash = field(arena, block, "wording"),
        .signature = field(arena, rest, "signature"),
        .text = from_mark(proof_squeeze(arena, before)),
    };
    struct digest signed_text;
    const bool has_orders = proof->kind == CLAIM_REPORT && proof->serial > 0;
    if (proof->earlier > proof->turn - has_orders ||
        (has_orders && !digest_read(field(arena, block, "orders"), &proof->orders)) ||
        !digest_read(field(arena, block, "commitment"), &proof->commitment) ||
        !digest_read(field(arena, block, "stamp"), &proof->stamp) ||
        !digest_read(field(arena, block, "facts"), &proof->facts) ||
        !digest_read(field(arena, block, "text"), &signed_text) ||
        !digest_read(field(arena, block, "signer"), &proof->key) ||
        !signature_holds(proof->key.hex, string_bytes(block), proof->signature)) {
        return PROOF_FORGED;
    }
    const struct digest text = digest_of(string_bytes(proof->text));
    return digest_equals(&text, &signed_text) ? PROOF_HOLDS : PROOF_ALTERED;
}
