#include "daemon/referee/club/league.h"

#include "daemon/os/log.h"
#include "daemon/referee/club/league_words.h"
#include "daemon/referee/club/letters.h"
#include "daemon/referee/club/pairing.h"
#include "daemon/store/history.h"

static const char *file_key(const struct loaded_series *series, const char *what,
                            int32_t number)
{
    return string_format(series->transaction->arena, "%s %d", what, number);
}

static struct sources sources_of_round(const struct loaded_series *series,
                                       const struct league *league)
{
    const struct transaction *const transaction = series->transaction;
    const int32_t number =
        pairing_scenario(league, series->members.count, series->row.round);
    return (struct sources){
        .revision = series->row.revision,
        .scenario = series_file(transaction->store, transaction->arena, series->row.id,
                                file_key(series, "scenario", number)),
        .rulebook = series_file(transaction->store, transaction->arena, series->row.id,
                                file_key(series, "rulebook", number))};
}

/* "2a" for the first game of round 2. A replay's name is made unique as any other is.
 */
static const char *name_ending(const struct loaded_series *series,
                               const struct league *league, const struct tie *tie)
{
    char letter = 'a';
    for (const struct tie *other = league->ties; other != tie; other++) {
        if (other->round == tie->round && other->slot == tie->slot) {
            return string_format(series->transaction->arena, "%d%c-replay", tie->round,
                                 letter);
        }
        if (other->round == tie->round && other->game != 0) {
            letter++;
        }
    }
    return string_format(series->transaction->arena, "%d%c", tie->round, letter);
}

static bool start_game(struct loaded_series *series, const struct league *league,
                       struct tie *tie, struct fault *fault)
{
    struct arena *const arena = series->transaction->arena;
    struct game_plan plan = {.name = name_ending(series, league, tie),
                             .sources = sources_of_round(series, league)};
    if (plan.sources.scenario.text == NULL || plan.sources.rulebook.text == NULL) {
        return FAIL(fault, "the scenario of round %d is missing from the database",
                    tie->round);
    }
    const struct scenario *const scenario = scenario_read(arena, &plan.sources, fault);
    if (scenario == NULL) {
        return false;
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        plan_give_side(arena, &plan, scenario, side,
                       series->members.items[tie->players[side]].address);
    }
    tie->game = series_start_game(series, plan, fault);
    return tie->game != 0;
}

static bool has_left(const struct loaded_series *series, const struct tie *tie,
                     int32_t side)
{
    return series->members.items[tie->players[side]].has_withdrawn;
}

/* False, with nothing done, if both players are still there. */
static bool give_walkover(const struct loaded_series *series, struct tie *tie)
{
    const bool first_left = has_left(series, tie, 0);
    const bool second_left = has_left(series, tie, 1);
    if (first_left || second_left) {
        tie->is_forfeit = true;
        tie->outcome = !first_left    ? TIE_FIRST_WON
                       : !second_left ? TIE_SECOND_WON
                                      : TIE_VOID;
    }
    return first_left || second_left;
}

static bool was_forfeited(const struct loaded_game *loaded)
{
    int32_t count = 0;
    const struct host_act *const acts =
        history_acts(loaded->transaction->store, loaded->transaction->arena,
                     loaded->game.id, &count);
    while (count > 0 && !string_equals(acts[count - 1].what, "forfeit")) {
        count--;
    }
    return count > 0;
}

/* Ends the game of one who has withdrawn, and reads the result of one that is over. */
static void follow_game(const struct loaded_series *series, struct tie *tie,
                        struct loaded_game *loaded)
{
    const bool is_deserted = has_left(series, tie, 0) || has_left(series, tie, 1);
    if (is_deserted && !game_is_over(&loaded->game) &&
        loaded_game_resigned(loaded) == 0) {
        const int32_t side = has_left(series, tie, 0) ? 0 : 1;
        series_forfeit(loaded, loaded_game_side(loaded, side),
                       "series.forfeit.withdrawal");
    }
    if (!game_is_over(&loaded->game)) {
        return;
    }
    const int32_t winner = loaded->game.winner;
    tie->is_forfeit = was_forfeited(loaded);
    tie->outcome = loaded->game.state == GAME_CALLED_OFF ? TIE_VOID
                   : winner == NONE                      ? TIE_DRAWN
                   : winner == 0                         ? TIE_FIRST_WON
                                                         : TIE_SECOND_WON;
    if (tie->is_forfeit || tie->outcome == TIE_VOID) {
        give_walkover(series, tie);
    }
}

/* Takes a tie as far as it can now go. */
static bool attend_tie(struct loaded_series *series, const struct league *league,
                       struct tie *tie, struct fault *fault)
{
    if (tie->game != 0) {
        struct transaction part = transaction_part(series->transaction);
        struct loaded_game *const loaded = loaded_game_open(&part, tie->game);
        if (loaded != NULL) {
            follow_game(series, tie, loaded);
        }
        transaction_part_done(&part);
    } else if (tie->outcome == TIE_OPEN && !give_walkover(series, tie) &&
               !start_game(series, league, tie, fault)) {
        return false;
    }
    leagues_save_tie(series->transaction->store, series->row.id, tie);
    return true;
}

static void tell_of_replay(const struct loaded_series *series, const struct tie *replay)
{
    const struct wording *const wording = &series->transaction->wording;
    const struct news news = {
        .topic = SAY(wording, "league.topic.replay"),
        .text = SAY(wording, "league.replay", "name",
                    series->members.items[tie_survivor(replay)].name)};
    series_tell(series, replay->players[0], news);
    series_tell(series, replay->players[1], news);
}

/* Sets `*open` to the number of games that are still being played. */
static bool attend_ties(struct loaded_series *series, struct league *league,
                        int32_t *open, struct fault *fault)
{
    const int32_t replays_from = league->tie_count;
    *open = 0;
    for (int32_t i = 0; i < league->tie_count; i++) {
        struct tie *const tie = &league->ties[i];
        if (tie->id != 0 && tie->outcome != TIE_OPEN) {
            continue;
        }
        if (!attend_tie(series, league, tie, fault)) {
            return false;
        }
        *open += tie->outcome == TIE_OPEN;
        if (i >= replays_from && tie->outcome == TIE_OPEN) {
            tell_of_replay(series, tie);
        } else if (pairing_wants_replay(league, tie)) {
            pairing_add_replay(series->transaction->arena, league, *tie);
        }
    }
    return true;
}

static bool advance(struct loaded_series *series, bool is_due, struct fault *fault)
{
    (void)is_due;
    const struct transaction *const transaction = series->transaction;
    struct series_row *const row = &series->row;
    struct league league =
        leagues_load(transaction->store, transaction->arena, row->id);
    const int32_t before = row->round;
    int32_t open = 0;
    bool sound = attend_ties(series, &league, &open, fault);
    while (sound && open == 0 &&
           row->round < pairing_rounds(league.format, series->members.count)) {
        row->round++;
        pairing_add_round(transaction->arena, &league, series->members.count);
        sound = attend_ties(series, &league, &open, fault);
    }
    row->is_over = open == 0;
    if (sound && (row->is_over || row->round != before)) {
        log_info("%s", series_headline(series));
        league_announce(series, &league, before);
    }
    return sound;
}

bool league_found(struct transaction *transaction, const struct league_plan *plan,
                  struct fault *fault)
{
    struct series_plan terms = plan->series;
    terms.kind = &league_kind;
    if (terms.members.count < 2) {
        return FAIL(fault, "a league needs at least two players");
    }
    struct loaded_series *const series = series_found(transaction, &terms, fault);
    if (series == NULL) {
        return false;
    }
    leagues_add(transaction->store, series->row.id,
                &(struct league){.format = plan->format,
                                 .scenario_count = plan->scenario_count});
    for (int32_t i = 0; i < plan->scenario_count; i++) {
        series_put_file(transaction->store, series->row.id,
                        file_key(series, "scenario", i), plan->scenarios[i].scenario);
        series_put_file(transaction->store, series->row.id,
                        file_key(series, "rulebook", i), plan->scenarios[i].rulebook);
    }
    return series_begin(series, fault);
}

const struct series_kind league_kind = {
    .name = "league",
    .advance = advance,
    .progress = league_progress,
    .describe = league_describe,
    .allows_withdrawal = true,
    .forfeits_silence = true,
};
