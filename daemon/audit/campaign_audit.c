/* It plays the campaign again from its terms, and takes nothing from a ledger's record
 * but what was bought. */
#include "daemon/audit/campaign_audit.h"

#include "daemon/campaign/record.h"
#include "daemon/campaign/tables.h"
#include "rules/campaign/replacements.h"

struct battle {
    const char *game;
    const struct match *match;
    struct campaign_record record; /* as it claims */
};

struct inquiry {
    const struct wording *wording;
    struct battle *battles; /* in the order that they claim */
    int32_t count;
    struct campaign_record truth;
    const char *failure;
};

static bool add_battle(struct inquiry *inquiry, const struct audit *audit)
{
    struct battle battle = {.game = audit->ledger->game, .match = audit->match};
    struct fault fault;
    if (audit->match == NULL || audit->ledger->sources.campaign == NULL) {
        return AUDIT_FAIL(inquiry, "audit.campaign.no-record", "game", battle.game);
    }
    if (!record_read(inquiry->wording->arena, audit->ledger->sources.campaign,
                     &battle.record, &fault)) {
        return AUDIT_FAIL(inquiry, "audit.campaign.bad-record", "game", battle.game,
                          "cause", fault.message);
    }
    int32_t slot = inquiry->count++;
    for (; slot > 0 && inquiry->battles[slot - 1].record.state->result_count >
                           battle.record.state->result_count;
         slot--) {
        inquiry->battles[slot] = inquiry->battles[slot - 1];
    }
    inquiry->battles[slot] = battle;
    return true;
}

static bool has_same_terms(const struct inquiry *inquiry, const struct battle *battle)
{
    struct campaign_record claimed = inquiry->truth;
    claimed.name = battle->record.name;
    claimed.terms = battle->record.terms;
    return string_equals(record_write(inquiry->wording->arena, &claimed),
                         record_write(inquiry->wording->arena, &inquiry->truth));
}

static bool check_place_in_line(struct inquiry *inquiry, int32_t index)
{
    const struct battle *const battle = &inquiry->battles[index];
    const int32_t claimed = battle->record.state->result_count;
    const char *const found = say_number(inquiry->wording, claimed + 1);
    if (!has_same_terms(inquiry, battle)) {
        return AUDIT_FAIL(inquiry, "audit.campaign.other-terms", "game", battle->game,
                          "first", inquiry->battles[0].game);
    }
    if (claimed < index) {
        return AUDIT_FAIL(inquiry, "audit.campaign.twice", "game", battle->game,
                          "number", found);
    }
    if (claimed > index) {
        return AUDIT_FAIL(inquiry, "audit.campaign.missing", "game", battle->game,
                          "number", say_number(inquiry->wording, index + 1), "found",
                          found);
    }
    if (index > 0 && !string_equals(battle->record.follows, inquiry->truth.follows)) {
        return AUDIT_FAIL(inquiry, "audit.campaign.swapped", "game", battle->game,
                          "earlier", inquiry->battles[index - 1].game);
    }
    return campaign_next_battle(inquiry->truth.state) != NONE ||
           AUDIT_FAIL(inquiry, "audit.campaign.past-the-end", "game", battle->game);
}

static bool repeat_purchases(struct inquiry *inquiry, const struct battle *battle,
                             int32_t place)
{
    struct campaign_state *const state = inquiry->truth.state;
    struct carried_list *const list = &state->lists[place];
    for (int32_t i = 0; i < list->unit_count; i++) {
        struct carried_unit *const unit = &list->units[i];
        const enum berth *const claimed =
            battle->record.state->lists[place].units[i].berths;
        for (int32_t stand = 0; stand < unit->listed->stand_count; stand++) {
            if (claimed[stand] == BERTH_BOUGHT &&
                !replacement_buy(state, list, unit, stand)) {
                return AUDIT_FAIL(inquiry, "audit.campaign.unpaid", "game",
                                  battle->game, "place", list->place, "unit",
                                  unit->name);
            }
        }
    }
    return true;
}

/* The first line from that byte on, after the heading that it is under. */
static const char *line_at(const struct wording *wording, const char *text,
                           size_t offset)
{
    const char *line = text + offset;
    while (line > text && line[-1] != '\n') {
        line--;
    }
    line += strspn(line, "\n");
    const char *heading = line;
    while (heading > text && *heading != '[') {
        heading--;
    }
    struct text words = text_new(wording->arena);
    if (heading != line) {
        text_addf(&words, "%.*s ", (int)strcspn(heading, "\n"), heading);
    }
    text_add_bytes(&words, line, strcspn(line, "\n"));
    return *line == '\0' ? SAY(wording, "audit.campaign.no-line")
                         : SAY(wording, "audit.campaign.line", "line", words.data);
}

static bool check_list(struct inquiry *inquiry, const struct battle *battle,
                       int32_t place, const struct army *truth)
{
    const struct wording *const wording = inquiry->wording;
    const struct sources *const sources = &battle->match->terms.sources;
    const struct scenario *const scenario = battle->match->scenario;
    if (place >= sources->army_count ||
        !string_equals(sources->armies[place].seat, truth->seat)) {
        return AUDIT_FAIL(inquiry, "audit.campaign.no-list", "game", battle->game,
                          "place", truth->seat);
    }
    const int32_t claimed =
        scenario->seats[scenario_seat_named(wording->arena, scenario, truth->seat)]
            .experience;
    const int32_t earned = inquiry->truth.state->lists[place].experience;
    if (claimed != earned) {
        return AUDIT_FAIL(inquiry, "audit.campaign.unearned", "game", battle->game,
                          "place", truth->seat, "found", say_number(wording, claimed),
                          "truth", say_number(wording, earned));
    }
    const char *const found = sources->armies[place].list.text;
    const char *const wanted = truth->list.text;
    size_t same = 0;
    while (found[same] != '\0' && found[same] == wanted[same]) {
        same++;
    }
    return found[same] == wanted[same] ||
           AUDIT_FAIL(inquiry, "audit.campaign.wrong-list", "game", battle->game,
                      "place", truth->seat, "found", line_at(wording, found, same),
                      "truth", line_at(wording, wanted, same));
}

static bool check_battle(struct inquiry *inquiry, const struct battle *battle)
{
    struct arena *const arena = inquiry->wording->arena;
    const struct campaign_state *const state = inquiry->truth.state;
    const struct sources *const given = &battle->match->terms.sources;
    for (int32_t place = 0; place < state->list_count; place++) {
        if (!repeat_purchases(inquiry, battle, place)) {
            return false;
        }
    }
    const struct sources truth = record_sources(arena, &inquiry->truth);
    if (given->revision != truth.revision ||
        !string_equals(given->scenario.text, truth.scenario.text) ||
        !string_equals(given->rulebook.text, truth.rulebook.text)) {
        return AUDIT_FAIL(inquiry, "audit.campaign.wrong-branch", "game", battle->game,
                          "battle",
                          state->campaign->battles[campaign_next_battle(state)].name);
    }
    for (int32_t place = 0; place < state->list_count; place++) {
        if (!check_list(inquiry, battle, place, &truth.armies[place])) {
            return false;
        }
    }
    if (!string_equals(record_write(arena, &battle->record), truth.campaign)) {
        return AUDIT_FAIL(inquiry, "audit.campaign.wrong-record", "game", battle->game);
    }
    record_carry_over(arena, &inquiry->truth, battle->match);
    return true;
}

static bool check_all(struct inquiry *inquiry, const struct audit *audits,
                      int32_t count)
{
    struct arena *const arena = inquiry->wording->arena;
    bool agree = true;
    for (int32_t i = 0; agree && i < count; i++) {
        agree = add_battle(inquiry, &audits[i]);
    }
    if (agree) {
        inquiry->truth = inquiry->battles[0].record;
        inquiry->truth.follows = "";
        inquiry->truth.state =
            campaign_begin(arena, &inquiry->truth.terms, fault_list_new(arena));
    }
    for (int32_t i = 0; agree && i < count; i++) {
        agree = check_place_in_line(inquiry, i) &&
                check_battle(inquiry, &inquiry->battles[i]);
    }
    return agree;
}

bool audit_campaign(const struct audit *battles, int32_t count,
                    struct document *findings)
{
    const struct wording *const wording = battles[0].wording;
    struct inquiry inquiry = {.wording = wording,
                              .battles =
                                  ARENA_ARRAY(wording->arena, struct battle, count)};
    const bool agree = check_all(&inquiry, battles, count);
    document_add(findings, BLOCK_TITLE, SAY(wording, "audit.campaign.title"));
    if (!agree) {
        document_add(findings, BLOCK_PARAGRAPH, inquiry.failure);
        document_add(findings, BLOCK_PARAGRAPH, SAY(wording, "audit.campaign.failed"));
        return false;
    }
    const struct campaign_state *const state = inquiry.truth.state;
    const int32_t next = campaign_next_battle(state);
    document_item(findings,
                  SAY(wording, "audit.campaign.checked-terms", "count",
                      say_number(wording, count), "campaign", inquiry.truth.name));
    document_item(findings, SAY(wording, "audit.campaign.checked-lists"));
    campaign_tables(wording, state, NULL, findings);
    document_add(findings, BLOCK_PARAGRAPH,
                 next == NONE ? SAY(wording, "audit.campaign.passed", "verdict",
                                    campaign_verdict(wording, state))
                              : SAY(wording, "audit.campaign.provisional", "battle",
                                    state->campaign->battles[next].name));
    return true;
}
