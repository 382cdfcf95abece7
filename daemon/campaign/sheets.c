#include "daemon/campaign/sheets.h"

#include "daemon/wording/plain.h"
#include "daemon/wording/words.h"
#include "parser/campaign/fitting.h"
#include "rules/campaign/replacements.h"

enum { QUOTED_CHARACTERS = 200 };

struct phrases {
    const char **items;
    int32_t count;
};

static void add_grade(const struct wording *wording, struct phrases *grades,
                      const char *grade, int32_t experience)
{
    if (experience > 0) {
        *ARENA_PUSH(wording->arena, grades->items, grades->count) =
            SAY(wording, "campaign.rule.grade", "grade", grade, "experience",
                say_number(wording, experience));
    }
}

static const char *rep_words(const struct wording *wording, int32_t rep)
{
    return SAY(wording, "campaign.rule.rep", "rep", say_number(wording, rep));
}

static void add_promotions(const struct sheet *sheet)
{
    const struct wording *const wording = sheet->wording;
    const struct promotions *const needs = &sheet->state->campaign->promotions;
    struct phrases grades = {0};
    for (int32_t i = 0; i < GRADE_COUNT; i++) {
        add_grade(wording, &grades, skill_words[i], needs->skill[i]);
    }
    for (int32_t i = 0; i < GRADE_COUNT; i++) {
        add_grade(wording, &grades, motivation_words[i], needs->motivation[i]);
    }
    for (int32_t i = 0; i <= MOST_REP; i++) {
        add_grade(wording, &grades, rep_words(wording, i), needs->rep[i]);
    }
    if (grades.count > 0) {
        document_item(sheet->document,
                      SAY(wording, "campaign.rule.promotions", "grades",
                          say_list(wording, grades.items, grades.count)));
    }
}

void sheet_rules(const struct sheet *sheet)
{
    const struct wording *const wording = sheet->wording;
    const struct campaign *const campaign = sheet->state->campaign;
    const struct experience_rules *const earns = &campaign->experience;
    for (char *rest = arena_string(wording->arena, campaign->briefing);
         rest != NULL && *rest != '\0';) {
        document_add(sheet->document, BLOCK_PARAGRAPH, strsep(&rest, "\n"));
    }
    document_add(sheet->document, BLOCK_HEADING, SAY(wording, "campaign.rules"));
    document_item(sheet->document,
                  SAY(wording,
                      campaign->returns == NEVER_RETURNS ? "campaign.rule.never-returns"
                                                         : "campaign.rule.returns",
                      "need", say_number(wording, campaign->returns)));
    document_item(sheet->document,
                  SAY(wording, "campaign.rule.income", "victory",
                      say_number(wording, campaign->income[BATTLE_WON]), "draw",
                      say_number(wording, campaign->income[BATTLE_DRAWN]), "defeat",
                      say_number(wording, campaign->income[BATTLE_LOST])));
    document_item(sheet->document, SAY(wording, "campaign.rule.experience", "kill",
                                       say_number(wording, earns->kill), "survival",
                                       say_number(wording, earns->survival), "victory",
                                       say_number(wording, earns->victory), "objective",
                                       say_number(wording, earns->objective)));
    add_promotions(sheet);
    document_item(sheet->document, SAY(wording, "campaign.rule.winner"));
}

static const char *quality_of(const struct sheet *sheet,
                              const struct carried_unit *unit)
{
    const struct unit_profile profile = carried_profile(sheet->state->campaign, unit);
    return SAY(sheet->wording, "campaign.unit.quality", "skill",
               skill_words[profile.skill], "motivation",
               sheet->state->prices->rulebook.combat->tests_rep
                   ? rep_words(sheet->wording, profile.rep)
                   : motivation_words[profile.motivation]);
}

static const char *aftermath(const struct sheet *sheet, const struct carried_unit *unit,
                             const struct unit_fortune *fortune)
{
    const struct wording *const wording = sheet->wording;
    struct text rolls = text_new(wording->arena);
    for (int32_t i = 0; i < fortune->roll_count; i++) {
        text_addf(&rolls, "%s%d", i > 0 ? " " : "", fortune->return_rolls[i]);
    }
    const char *fate = NULL;
    if (fortune->re_formed) {
        fate = SAY(wording, "campaign.fortune.re-formed", "unit", unit->name);
    } else if (carried_count(unit, BERTH_FILLED) == 0) {
        fate = SAY(wording, "campaign.fortune.wiped-out");
    } else if (fortune->promoted) {
        fate = SAY(wording, "campaign.fortune.promoted", "quality",
                   quality_of(sheet, unit));
    }
    return words_joined(wording,
                        fortune->roll_count == 0
                            ? NULL
                            : SAY(wording, "campaign.fortune.returns", "returned",
                                  say_number(wording, fortune->returned), "rolls",
                                  rolls.data),
                        " ", fate);
}

void sheet_fortunes(const struct sheet *sheet, const struct list_fortune *fortune)
{
    const struct wording *const wording = sheet->wording;
    document_add(sheet->document, BLOCK_HEADING, SAY(wording, "campaign.fortunes"));
    for (int32_t i = 0; i < sheet->list->unit_count; i++) {
        const struct carried_unit *const unit = &sheet->list->units[i];
        const struct unit_fortune *const it = &fortune->units[i];
        if (it->lost > 0 || carried_count(unit, BERTH_FILLED) > 0) {
            document_item(
                sheet->document,
                words_joined(wording,
                             SAY(wording, "campaign.fortune", "unit", unit->name,
                                 "kills", say_number(wording, it->kills), "lost",
                                 say_number(wording, it->lost), "earned",
                                 say_number(wording, it->earned)),
                             " ", aftermath(sheet, unit, it)));
        }
    }
}

/* NULL if it lacks nothing. */
static const char *offers_for(const struct sheet *sheet,
                              const struct carried_unit *unit)
{
    const struct wording *const wording = sheet->wording;
    const int32_t *const types = unit->listed->stand_types;
    struct phrases offers = {0};
    int32_t run = 0;
    for (int32_t i = 0; i < unit->listed->stand_count; i++) {
        run += unit->berths[i] == BERTH_EMPTY;
        if (run > 0 &&
            (i + 1 == unit->listed->stand_count || types[i + 1] != types[i])) {
            *ARENA_PUSH(wording->arena, offers.items, offers.count) = SAY(
                wording, "campaign.unit.offer", "count", say_number(wording, run),
                "type", sheet->state->prices->rulebook.types[types[i]].name, "price",
                say_number(wording, replacement_price(sheet->state, unit, i)));
            run = 0;
        }
    }
    return offers.count == 0 ? NULL
                             : SAY(wording, "campaign.unit.for-sale", "offers",
                                   say_list(wording, offers.items, offers.count));
}

static const char *bought_stands(const struct sheet *sheet,
                                 const struct carried_unit *unit)
{
    return stands_written(sheet->wording->arena, sheet->state, unit,
                          KIND_BIT(BERTH_BOUGHT));
}

static void add_unit(const struct sheet *sheet, const struct carried_unit *unit)
{
    const struct wording *const wording = sheet->wording;
    const char *const stands =
        stands_written(wording->arena, sheet->state, unit, ~KIND_BIT(BERTH_EMPTY));
    const char *const bought = bought_stands(sheet, unit);
    const char *const note = words_joined(
        wording,
        *bought == '\0'
            ? NULL
            : SAY(wording, "campaign.unit.bought", "stands", bought, "points",
                  say_number(wording,
                             replacement_total(sheet->state, unit, BERTH_BOUGHT))),
        " ", offers_for(sheet, unit));
    document_item(sheet->document,
                  SAY(wording, "campaign.unit", "unit", unit->name, "stands",
                      *stands != '\0' ? stands : SAY(wording, "campaign.unit.none"),
                      "quality", quality_of(sheet, unit), "experience",
                      say_number(wording, unit->experience)))
        ->note = note != NULL && *note != '\0' ? note : NULL;
}

void sheet_army(const struct sheet *sheet)
{
    document_add(sheet->document, BLOCK_HEADING, SAY(sheet->wording, "campaign.list"));
    for (int32_t i = 0; i < sheet->list->unit_count; i++) {
        add_unit(sheet, &sheet->list->units[i]);
    }
}

void sheet_refusals(const struct sheet *sheet, const struct purchase_reading *reading)
{
    static const char *const keys[PURCHASE_VERDICTS] = {
        [PURCHASE_CHAT] = "campaign.line.chat",
        [PURCHASE_UNKNOWN_WORD] = "campaign.line.unknown-word",
        [PURCHASE_WHICH_UNIT] = "campaign.line.which-unit",
        [PURCHASE_TWO_MINDS] = "campaign.line.two-minds",
        [PURCHASE_NO_BERTH] = "campaign.line.no-berth",
        [PURCHASE_TOO_DEAR] = "campaign.line.too-dear",
        [PURCHASE_TOO_LONG] = "campaign.line.too-long"};
    for (int32_t i = 0; i < reading->line_count; i++) {
        const struct purchase_line *const line = &reading->lines[i];
        struct item *const item =
            document_item(sheet->document, SAY(sheet->wording, keys[line->verdict],
                                               "subject", line->subject));
        item->quote = arena_substring(sheet->wording->arena, line->typed,
                                      plain_offset(line->typed, QUOTED_CHARACTERS));
        item->tone = line->verdict == PURCHASE_CHAT ? TONE_PLAIN : TONE_BAD;
    }
}

const char *sheet_default(const struct sheet *sheet)
{
    struct carried_list list = carried_list_copy(sheet->wording->arena, sheet->list);
    struct text lines = text_new(sheet->wording->arena);
    replacements_choose(sheet->state, &list);
    for (int32_t i = 0; i < list.unit_count; i++) {
        const char *const bought = bought_stands(sheet, &list.units[i]);
        if (*bought != '\0') {
            text_addf(&lines, "%s%s", lines.length > 0 ? "\n" : "",
                      SAY(sheet->wording, "campaign.purchase", "unit",
                          list.units[i].name, "stands", bought));
        }
    }
    return lines.data;
}
