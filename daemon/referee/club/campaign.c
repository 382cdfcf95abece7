#include "daemon/referee/club/campaign.h"

#include <strings.h>

#include "daemon/campaign/tables.h"
#include "daemon/os/log.h"
#include "daemon/referee/club/letters.h"
#include "daemon/referee/club/muster.h"
#include "daemon/wording/words.h"

static bool start_battle(struct loaded_series *series,
                         const struct loaded_campaign *loaded, struct fault *fault)
{
    struct arena *const arena = series->transaction->arena;
    series->row.round++;
    series->row.due = NEVER;
    struct game_plan plan = {.name = string_format(arena, "%d", series->row.round),
                             .sources = record_sources(arena, &loaded->record)};
    for (int32_t i = 0; i < series->members.count; i++) {
        *ARENA_PUSH(arena, plan.entrants, plan.entrant_count) =
            (struct entrant){.seat = loaded->record.state->lists[i].place,
                             .address = series->members.items[i].address};
    }
    log_info("%s: battle %d is %s", series->row.name, series->row.round,
             loaded_campaign_battle(loaded));
    return series_start_game(series, plan, fault) != 0;
}

/* Whoever ends a battle in a seat keeps its place. */
static void follow_seats(struct loaded_series *series,
                         const struct campaign_state *state,
                         const struct loaded_game *game)
{
    const struct transaction *const transaction = series->transaction;
    for (int32_t i = 0; i < series->members.count; i++) {
        struct series_member *const member = &series->members.items[i];
        const int32_t seat = scenario_seat_named(
            transaction->arena, game->match->scenario, state->lists[i].place);
        const char *const address = game->seats.items[seat].address;
        if (strcasecmp(member->address, address) != 0) {
            member->address = address;
            member->is_host = false;
            member->name = channel_player_name(transaction, address);
        }
    }
}

static const char *outcome_words(const struct loaded_campaign *loaded)
{
    const struct wording *const wording = &loaded->series->transaction->wording;
    const struct campaign_state *const state = loaded->record.state;
    const struct battle_result result = state->results[state->result_count - 1];
    const char *const battle = state->campaign->battles[result.battle].name;
    return words_joined(
        wording,
        result.winner == NONE ? SAY(wording, "campaign.result.drawn", "battle", battle)
                              : SAY(wording, "campaign.result.won", "battle", battle,
                                    "side", state->campaign->sides[result.winner].name),
        " ",
        loaded->series->row.is_over
            ? campaign_verdict(wording, state)
            : SAY(wording, "campaign.next", "battle", loaded_campaign_battle(loaded)));
}

static void tell_outcome(const struct loaded_campaign *loaded,
                         const struct list_fortune *fortunes)
{
    const struct loaded_series *const series = loaded->series;
    const struct wording *const wording = &series->transaction->wording;
    const char *const topic = SAY(
        wording, series->row.is_over ? "campaign.topic.final" : "campaign.topic.table",
        "number", say_number(wording, series->row.round));
    const char *const outcome = outcome_words(loaded);
    const struct document *const tables = series_document(series);
    for (int32_t place = 0; place < series->members.count; place++) {
        const struct sheet sheet = loaded_campaign_sheet(loaded, place);
        struct news news = {.topic = topic, .text = outcome, .more = sheet.document};
        if (!series->row.is_over) {
            news.text = words_joined(wording, news.text, " ",
                                     SAY(wording, "campaign.income", "points",
                                         say_number(wording, fortunes[place].income)));
            muster_prompt(loaded, place, sheet.document);
            sheet_army(&sheet);
        }
        if (!series->row.is_over && !seats_include(loaded->ready, place)) {
            news.topic = SAY(wording, "campaign.topic.muster", "number",
                             say_number(wording, series->row.round + 1));
        }
        document_append(sheet.document, tables);
        sheet_fortunes(&sheet, &fortunes[place]);
        series_tell(series, place, news);
    }
    series_post(series, topic, outcome);
}

static bool end_battle(struct loaded_series *series, struct loaded_campaign *loaded,
                       struct loaded_game *game, struct fault *fault)
{
    if (!loaded_game_replay(game, fault)) {
        return false;
    }
    const struct list_fortune *const fortunes =
        record_carry_over(series->transaction->arena, &loaded->record, game->match);
    follow_seats(series, loaded->record.state, game);
    series->row.is_over = campaign_next_battle(loaded->record.state) == NONE;
    if (!series->row.is_over) {
        muster_open(loaded);
    }
    /* The tables are written from what is stored. */
    loaded_campaign_save(loaded);
    tell_outcome(loaded, fortunes);
    return true;
}

static bool advance(struct loaded_series *series, bool is_due, struct fault *fault)
{
    struct transaction *const transaction = series->transaction;
    struct loaded_campaign loaded;
    if (!loaded_campaign_open(series, &loaded, fault)) {
        return false;
    }
    if (!muster_is_open(&loaded)) {
        const struct game_ids games = series_games(
            transaction->store, transaction->arena, series->row.id, series->row.round);
        struct loaded_game *const game =
            games.count > 0 ? loaded_game_open(transaction, games.items[0]) : NULL;
        if (game == NULL || !game_is_over(&game->game)) {
            return game != NULL || FAIL(fault, "the game of its battle is missing");
        }
        if (!end_battle(series, &loaded, game, fault)) {
            return false;
        }
        is_due = false;
    }
    if (series->row.is_over) {
        return true;
    }
    const bool has_closed = muster_attend(&loaded, is_due);
    series->row.due = muster_due(&loaded);
    loaded_campaign_save(&loaded);
    return !has_closed || start_battle(series, &loaded, fault);
}

static const char *progress(const struct loaded_series *series)
{
    const struct wording *const wording = &series->transaction->wording;
    struct loaded_campaign loaded;
    struct fault fault;
    if (!loaded_campaign_open(series, &loaded, &fault)) {
        return SAY(wording, "campaign.progress.unreadable");
    }
    const struct campaign_state *const state = loaded.record.state;
    if (campaign_next_battle(state) != NONE && series->row.is_over) {
        return SAY(wording, "campaign.progress.called-off");
    }
    if (campaign_next_battle(state) != NONE) {
        return SAY(wording,
                   muster_is_open(&loaded) ? "campaign.progress.muster"
                                           : "campaign.progress.battle",
                   "number", say_number(wording, state->result_count + 1), "battle",
                   loaded_campaign_battle(&loaded));
    }
    const int32_t winner = campaign_leader(state);
    return winner == NONE ? SAY(wording, "campaign.progress.drawn")
                          : SAY(wording, "campaign.progress.won", "side",
                                state->campaign->sides[winner].name);
}

static void describe(const struct loaded_series *series, struct document *document)
{
    const char *players[LIMIT_SEATS] = {0};
    struct loaded_campaign loaded;
    struct fault fault;
    for (int32_t i = 0; i < series->members.count; i++) {
        players[i] = series->members.items[i].name;
    }
    if (loaded_campaign_open(series, &loaded, &fault)) {
        campaign_tables(&series->transaction->wording, loaded.record.state, players,
                        document);
    }
}

const struct series_kind campaign_kind = {.name = "campaign",
                                          .advance = advance,
                                          .progress = progress,
                                          .describe = describe,
                                          .hear = muster_hear};

static void welcome(const struct loaded_campaign *loaded, int32_t place)
{
    const struct sheet sheet = loaded_campaign_sheet(loaded, place);
    const struct campaign *const campaign = sheet.state->campaign;
    sheet_rules(&sheet);
    sheet_army(&sheet);
    series_tell(loaded->series, place,
                (struct news){.topic = SAY(sheet.wording, "campaign.topic.begun"),
                              .text = SAY(sheet.wording, "campaign.begun", "place",
                                          sheet.list->place, "side",
                                          campaign->sides[sheet.list->side].name,
                                          "title", campaign->title, "battle",
                                          loaded_campaign_battle(loaded)),
                              .more = sheet.document});
}

bool campaign_found(struct transaction *transaction, const struct series_plan *plan,
                    const struct campaign_record *record, struct fault *fault)
{
    struct loaded_series *const series = series_found(transaction, plan, fault);
    if (series == NULL) {
        return false;
    }
    /* It opens as a muster for which all are ready. */
    const struct loaded_campaign loaded = {.series = series,
                                           .record = *record,
                                           .ready =
                                               seat_bit(series->members.count) - 1};
    loaded_campaign_save(&loaded);
    for (int32_t place = 0; place < series->members.count; place++) {
        welcome(&loaded, place);
    }
    return series_begin(series, fault);
}

bool campaign_call_off(struct loaded_series *series, struct fault *fault)
{
    const struct wording *const wording = &series->transaction->wording;
    if (series->kind != &campaign_kind || series->row.is_over) {
        return FAIL(fault, "%s is not a campaign that is under way", series->row.name);
    }
    series->row.is_over = true;
    series->row.due = NEVER;
    loaded_series_save(series);
    series_announce(series, SAY(wording, "campaign.progress.called-off"),
                    SAY(wording, "campaign.called-off"));
    return true;
}
