/* An audit's outcome, for a player who is no programmer. */
#include "daemon/audit/audit.h"

#include <math.h>

#include "daemon/match/luck.h"
#include "daemon/report/sections/story.h"
#include "daemon/wording/words.h"

static void add_checks(struct document *document, const struct audit *audit)
{
    const struct wording *const wording = audit->wording;
    const char *const last = say_number(wording, audit->ledger->turn_count - 1);
    const char *const open = say_number(wording, audit->roll_counts[STREAM_OPEN]);
    document_add(document, BLOCK_HEADING, SAY(wording, "audit.checked"));
    document_item(document, SAY(wording, "audit.checked-chains", "turn", last));
    if (audit->match == NULL) {
        document_item(document, SAY(wording, "audit.checked-dice", "open", open));
        return;
    }
    document_item(document, SAY(wording, "audit.checked-seals"));
    document_item(document,
                  SAY(wording, "audit.checked-replay", "open", open, "secret",
                      say_number(wording, audit->roll_counts[STREAM_SECRET])));
    const struct view end =
        view_of_all(wording->arena, &match_latest(audit->match)->resolution);
    document_item(document, SAY(wording, "audit.checked-result", "result",
                                story_ending(wording, &end)));
}

void audit_count(const struct audit *audit, struct document *document, const char *key,
                 int32_t count)
{
    if (count > 0) {
        document_item(document, SAY(audit->wording, key, "count",
                                    say_number(audit->wording, count)));
    }
}

static void add_mail_checks(struct document *document, const struct audit *audit)
{
    const struct wording *const wording = audit->wording;
    const struct mail_tally *const tally = &audit->mails;
    document_add(document, BLOCK_HEADING, SAY(wording, "audit.mails"));
    if (!audit->mails_given) {
        document_add(document, BLOCK_PARAGRAPH, SAY(wording, "audit.mails-none"));
        return;
    }
    document_item(document, SAY(wording, "audit.mails-signed", "reports",
                                say_number(wording, tally->reports), "receipts",
                                say_number(wording, tally->receipts)));
    document_item(document,
                  SAY(wording, tally->invitations > 0 ? "audit.mails-invitation"
                                                      : "audit.mails-no-invitation"));
    const struct {
        const char *key;
        int32_t count;
    } counted[] = {
        {"audit.mails-orders", tally->order_sets},
        {"audit.mails-unreceipted", tally->unreceipted},
        {"audit.mails-reports",
         audit->match == NULL ? 0 : tally->reports - tally->reports_reworded},
        {"audit.mails-reworded", tally->reports_reworded},
        {"audit.mails-passed-over", tally->passed_over},
    };
    for (size_t i = 0; i < COUNT_OF(counted); i++) {
        audit_count(audit, document, counted[i].key, counted[i].count);
    }
}

static bool has_ruling(const struct ledger *ledger)
{
    bool found = false;
    for (int32_t turn = 0; turn < ledger->turn_count; turn++) {
        const char *const kind = ledger->turns[turn].kind;
        found |= kind != NULL && string_equals(kind, "ruling");
    }
    return found;
}

static void add_host_acts(struct document *document, const struct audit *audit)
{
    const struct wording *const wording = audit->wording;
    const struct ledger *const ledger = audit->ledger;
    document_add(document, BLOCK_HEADING, SAY(wording, "audit.acts"));
    if (ledger->seed_chosen) {
        document_item(document, SAY(wording, "audit.chose-seed"));
    } else if (ledger->act_count == 0) {
        document_add(document, BLOCK_PARAGRAPH,
                     SAY(wording, has_ruling(ledger) ? "audit.acts-only-rulings"
                                                     : "audit.acts-none"));
    }
    for (int32_t i = 0; i < ledger->act_count; i++) {
        const struct host_act *const act = &ledger->acts[i];
        const char *const key =
            string_format(wording->arena, "audit.act.%s", act->what);
        document_item(document,
                      SAY(wording, can_say(wording, key) ? key : "audit.act-unknown",
                          "turn", say_number(wording, act->turn), "seat",
                          act->seat != NULL ? act->seat : "?", "what", act->what));
    }
}

/* Until the game ends, the ledger says only which turns they are. */
static void add_rulings(struct document *document, const struct audit *audit)
{
    const struct wording *const wording = audit->wording;
    bool has_heading = false;
    for (int32_t turn = 0; turn < audit->ledger->turn_count; turn++) {
        const char *const kind = audit->ledger->turns[turn].kind;
        if (kind == NULL) {
            continue;
        }
        if (!has_heading) {
            document_add(document, BLOCK_HEADING, SAY(wording, "audit.rulings"));
            has_heading = true;
        }
        const char *told =
            SAY(wording,
                audit->match != NULL ? "audit.ruling-told"
                                     : key_of(wording, "replay.is", kind),
                "turn", say_number(wording, turn));
        if (audit->match != NULL) {
            const struct view view =
                view_of_all(wording->arena, &audit->match->turns[turn].resolution);
            for (int32_t i = 0; i < view.events.count; i++) {
                struct event event = view.events.items[i];
                /* Nothing is left out here. */
                event.outcome =
                    event.kind == EVENT_RULING ? REASON_NONE : event.outcome;
                told = words_joined(wording, told, " ",
                                    story_sentence(wording, &view.game.board, &event));
            }
        }
        document_item(document, told);
    }
}

static struct luck luck_of_side(const struct ledger *ledger, const char *side)
{
    struct luck luck = {0};
    for (int32_t list = 0; list < STREAM_COUNT * ledger->turn_count; list++) {
        const struct ledger_rolls rolls =
            ledger->turns[list / STREAM_COUNT].rolls[list % STREAM_COUNT];
        for (int32_t i = 0; i < rolls.count; i++) {
            const struct ledger_roll *const entry = &rolls.items[i];
            if (entry->side != NULL && string_equals(entry->side, side)) {
                struct roll roll = {.sides = entry->sides,
                                    .value = entry->value,
                                    .hope = entry->hope,
                                    .need = entry->need};
                luck_add(&luck, (struct roll_list){&roll, 1}, roll.side);
            }
        }
    }
    return luck;
}

static const char *how_often(const struct wording *wording, double chance)
{
    if (chance >= 0.095) {
        return SAY(wording, "audit.often", "games",
                   say_number(wording, lround(chance * 10)));
    }
    return SAY(wording, "audit.seldom", "games",
               say_number(wording, lround(1 / fmax(chance, 1e-9))));
}

static void add_luck(struct document *document, const struct audit *audit)
{
    const struct wording *const wording = audit->wording;
    document_add(document, BLOCK_HEADING, SAY(wording, "audit.luck-heading"));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const char *const name = audit->ledger->sides[side];
        const struct luck luck = luck_of_side(audit->ledger, name);
        const char *const reading = string_format(
            wording->arena, "audit.luck.%s", luck_reading_name(luck_reading(&luck)));
        document_item(document,
                      SAY(wording, "audit.luck-score", "side", name, "rolls",
                          say_number(wording, luck.rolls), "score",
                          string_format(wording->arena, "%.1f", luck.score), "expected",
                          string_format(wording->arena, "%.1f", luck.expected),
                          "reading",
                          SAY(wording, reading, "often",
                              how_often(wording, luck_chance(&luck)))));
    }
    document_add(document, BLOCK_PARAGRAPH, SAY(wording, "audit.luck-note"));
}

struct document *audit_findings(const struct audit *audit)
{
    const struct wording *const wording = audit->wording;
    struct document *const document = document_new(wording->arena);
    document_add(document, BLOCK_TITLE,
                 SAY(wording, "audit.title", "game", audit->ledger->game));
    const char *verdict = NULL;
    if (audit->failure != NULL) {
        document_add(document, BLOCK_PARAGRAPH, audit->failure);
        verdict =
            audit->mails_at_fault ? "audit.verdict-unproved" : "audit.verdict-failed";
    } else {
        add_checks(document, audit);
        add_mail_checks(document, audit);
        audit_tell_cuts(audit, document);
        add_rulings(document, audit);
        add_host_acts(document, audit);
        add_luck(document, audit);
        verdict =
            audit->match == NULL ? "audit.verdict-provisional" : "audit.verdict-passed";
    }
    document_add(document, BLOCK_PARAGRAPH, SAY(wording, verdict));
    return document;
}
