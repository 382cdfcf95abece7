#include "daemon/report/sections/odds.h"

#include "parser/stored/canonical.h"

const char *say_chance(const struct report_draft *draft, int32_t per_mille)
{
    /* A sample can make an outcome unlikely, but never impossible or certain. */
    const int32_t percent = (per_mille + 5) / 10;
    if (percent == 0 || (percent == 100 && per_mille < 1000)) {
        return WORDS(draft, percent == 0 ? "estimate.slight" : "estimate.near-certain");
    }
    return WORDS(draft, "estimate.percent", "percent", draft_number(draft, percent));
}

static const char *say_loss(const struct report_draft *draft,
                            const struct estimate *estimate, struct expected_loss loss)
{
    const int32_t tenths = ((estimate->counts_men ? loss.men : loss.stands) + 5) / 10;
    return WORDS(
        draft, estimate->counts_men ? "estimate.men" : "estimate.stands", "count",
        string_format(draft->wording->arena, "%d.%d", tenths / 10, tenths % 10));
}

static const char *say_question(const struct report_draft *draft,
                                const struct odds_answer *answer)
{
    const struct order *order = &answer->line->order;
    const int32_t count = answer->partner_count + 1;
    if (count == 1) {
        return canonical_order(draft->wording->arena, draft->board->scenario, order);
    }
    const char **names = ARENA_ARRAY(draft->wording->arena, const char *, count);
    for (int32_t i = 0; i < count; i++) {
        names[i] = draft_name(draft, answer->line[i].order.subject);
    }
    return WORDS(draft, "estimate.joint", "units",
                 say_list(draft->wording, names, count), "target",
                 draft_name(draft, order->targets[0]));
}

/* Nothing for a unit that was asked about alone and fights alone. */
static void add_attackers(const struct report_draft *draft,
                          const struct odds_answer *answer)
{
    const struct estimate *estimate = &answer->estimate;
    const char *names[ESTIMATE_MOST_ATTACKERS];
    const char **absent = NULL;
    int32_t absent_count = 0;
    for (int32_t i = 0; i < estimate->attacker_count; i++) {
        names[i] = draft_name(draft, unit_ref(estimate->attackers[i]));
    }
    for (int32_t i = 0; i <= answer->partner_count; i++) {
        const struct ref unit = answer->line[i].order.subject;
        if (!estimate_involves(estimate, unit)) {
            *ARENA_PUSH(draft->wording->arena, absent, absent_count) =
                draft_name(draft, unit);
        }
    }
    if (estimate->attacker_count > 0 && estimate->attacker_count + absent_count > 1) {
        PARAGRAPH(draft,
                  absent_count > 0 ? "estimate.some-attack" : "estimate.all-attack",
                  "units", say_list(draft->wording, names, estimate->attacker_count),
                  "absent", say_list(draft->wording, absent, absent_count));
    }
}

/* For an order that costs the enemy nothing. */
static void add_own_risks(const struct report_draft *draft,
                          const struct estimate *estimate, bool is_move)
{
    if (estimate->own.men > 0) {
        PARAGRAPH(draft, "estimate.own-losses", "own",
                  say_loss(draft, estimate, estimate->own));
    }
    if (is_move && draft->board->scenario->double_blind) {
        PARAGRAPH(draft, "estimate.unseen");
    }
    if (estimate->is_exposed) {
        PARAGRAPH(draft, "estimate.if-watched", "own",
                  say_loss(draft, estimate, estimate->if_watched));
    }
    PARAGRAPH(draft, estimate->trials == 1 ? "estimate.sure" : "estimate.trials",
              "trials", draft_number(draft, estimate->trials));
}

void section_odds(const struct report_draft *draft, const struct odds_answer *answer)
{
    const struct estimate *estimate = &answer->estimate;
    HEADING(draft, "estimate.heading", "order", say_question(draft, answer));
    if (estimate->refusal.reason != REASON_NONE) {
        PARAGRAPH(draft, "estimate.refused", "reason",
                  say_reason(draft->wording, draft->board, &estimate->refusal));
        return;
    }
    const enum order_kind kind = answer->line->order.kind;
    add_attackers(draft, answer);
    if (estimate->other.kind != REF_NOTHING) {
        PARAGRAPH(draft,
                  kind == ORDER_RALLY  ? "estimate.other.rally"
                  : kind == ORDER_FORM ? "estimate.other.form"
                                       : "estimate.other.overwatch",
                  "unit", draft_name(draft, estimate->other));
    }
    document_table(draft->document, CELLS(WORDS(draft, "column.chance"),
                                          WORDS(draft, "column.outcome")));
    for (int32_t i = 0; i < estimate->chance_count; i++) {
        const struct chance *chance = &estimate->chances[i];
        document_row(draft->document, CELLS(say_chance(draft, chance->per_mille),
                                            say_word(draft->wording, "odds",
                                                     reason_name(chance->outcome))));
    }
    if (order_slot(kind) == SLOT_MOVE) {
        add_own_risks(draft, estimate, order_travels(kind));
        return;
    }
    PARAGRAPH(draft, "estimate.losses", "own", say_loss(draft, estimate, estimate->own),
              "enemy", say_loss(draft, estimate, estimate->enemy), "trials",
              draft_number(draft, estimate->trials));
    if (view_is_blind(draft->view)) {
        PARAGRAPH(draft, "estimate.guessed");
    }
}
