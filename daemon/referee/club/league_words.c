#include "daemon/referee/club/league_words.h"

#include "daemon/referee/club/letters.h"
#include "daemon/referee/club/pairing.h"
#include "daemon/referee/club/ratings.h"
#include "daemon/wording/plain.h"
#include "daemon/wording/words.h"

static struct league league_of(const struct loaded_series *series)
{
    return leagues_load(series->transaction->store, series->transaction->arena,
                        series->row.id);
}

static const struct placing *table_of(const struct loaded_series *series,
                                      const struct league *league)
{
    uint32_t withdrawn = 0;
    for (int32_t i = 0; i < series->members.count; i++) {
        withdrawn |= (uint32_t)series->members.items[i].has_withdrawn << i;
    }
    return pairing_table(series->transaction->arena, league, series->members.count,
                         withdrawn);
}

static const char *name_of(const struct loaded_series *series, int32_t player)
{
    return player != NONE ? series->members.items[player].name : "";
}

/* "round 2", "the final" */
static const char *round_name(const struct loaded_series *series,
                              const struct league *league, int32_t round)
{
    const struct wording *const wording = &series->transaction->wording;
    const int32_t rounds = pairing_rounds(league->format, series->members.count);
    const char *key = "league.round";
    if (league->format == KNOCK_OUT && round >= rounds - 1) {
        key = round == rounds ? "league.round.final" : "league.round.semi-finals";
    }
    return SAY(wording, key, "round", say_number(wording, round), "rounds",
               say_number(wording, rounds));
}

/* One who has withdrawn wins nothing. */
static const char *winners_of(const struct loaded_series *series,
                              const struct league *league)
{
    const struct wording *const wording = &series->transaction->wording;
    const struct placing *const table = table_of(series, league);
    const int32_t survivor = league->tie_count > 0
                                 ? tie_survivor(&league->ties[league->tie_count - 1])
                                 : NONE;
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < series->members.count; i++) {
        const int32_t player = table[i].player;
        if (!table[i].has_withdrawn &&
            (league->format == KNOCK_OUT ? player == survivor : table[i].place == 1)) {
            *ARENA_PUSH(wording->arena, names, count) = name_of(series, player);
        }
    }
    return count == 0 ? SAY(wording, "league.no-winner")
                      : SAY(wording, count == 1 ? "league.won" : "league.shared",
                            "names", say_list(wording, names, count));
}

const char *league_progress(const struct loaded_series *series)
{
    const struct league league = league_of(series);
    return series->row.is_over ? winners_of(series, &league)
                               : round_name(series, &league, series->row.round);
}

static void add_table(const struct loaded_series *series, const struct league *league,
                      struct document *document)
{
    const struct wording *const wording = &series->transaction->wording;
    const struct placing *const table = table_of(series, league);
    const struct ratings ratings =
        ratings_load(series->transaction->store, wording->arena);
    document_table(document, CELLS(SAY(wording, "league.table.place"),
                                   SAY(wording, "standings.player"),
                                   SAY(wording, "league.table.record"),
                                   SAY(wording, "league.table.points"),
                                   SAY(wording, "standings.rating")));
    for (const struct placing *row = table; row < table + series->members.count;
         row++) {
        const struct series_member *const member = &series->members.items[row->player];
        const struct rating *const rating = ratings_find(ratings, member->address);
        document_row(
            document,
            CELLS(say_number(wording, row->place),
                  member->has_withdrawn
                      ? SAY(wording, "league.table.withdrawn", "name", member->name)
                      : member->name,
                  string_format(wording->arena, "%d-%d-%d", row->won, row->drawn,
                                row->lost),
                  say_number(wording, row->points),
                  rating != NULL ? say_number(wording, rating->points) : "-"));
    }
}

static const char *key_of_tie(const struct league *league, const struct tie *tie,
                              const struct game_row *game)
{
    if (tie->outcome == TIE_OPEN) {
        return game->state == GAME_PAUSED ? "paused" : "open";
    }
    if (tie->outcome == TIE_BYE) {
        return "bye";
    }
    if (tie_winner(tie) != NONE) {
        return tie->is_forfeit ? "forfeit" : "won";
    }
    bool is_replay = false;
    for (const struct tie *earlier = league->ties; earlier != tie; earlier++) {
        is_replay |= earlier->round == tie->round && earlier->slot == tie->slot;
    }
    return tie->is_forfeit             ? "deserted"
           : is_replay                 ? "seeded"
           : tie->outcome == TIE_DRAWN ? "drawn"
                                       : "void";
}

static void add_round(const struct loaded_series *series, const struct league *league,
                      int32_t round, struct document *document)
{
    const struct wording *const wording = &series->transaction->wording;
    struct document *const list = document_new(wording->arena);
    const char *title = NULL;
    for (int32_t i = 0; i < league->tie_count; i++) {
        const struct tie *const tie = &league->ties[i];
        const int32_t survivor = tie_survivor(tie);
        struct game_row game = {0};
        if (tie->round != round || (tie->outcome == TIE_BYE && survivor == NONE)) {
            continue;
        }
        games_load(series->transaction->store, wording->arena, tie->game, &game);
        title = game.title != NULL ? game.title : title;
        const char *const line =
            SAY(wording, key_of(wording, "league.tie", key_of_tie(league, tie, &game)),
                "first", name_of(series, tie->players[0]), "second",
                name_of(series, tie->players[1]), "winner", name_of(series, survivor),
                "loser", name_of(series, tie->players[tie->players[0] == survivor]),
                "turn", say_number(wording, game.turn + 1));
        document_item(list, words_joined(wording, game.name, ": ", line));
    }
    document_add(document, BLOCK_SUBHEADING,
                 words_joined(wording,
                              plain_capitalised(wording->arena,
                                                round_name(series, league, round)),
                              ": ", title));
    document_append(document, list);
}

/* A round robin's table tells of its earlier rounds, but a knock-out has none. */
void league_describe(const struct loaded_series *series, struct document *document)
{
    const struct league league = league_of(series);
    const int32_t latest = series->row.round;
    if (league.format != KNOCK_OUT) {
        add_table(series, &league, document);
    }
    for (int32_t round = latest;
         round > 0 && (league.format == KNOCK_OUT || round >= latest - 1); round--) {
        add_round(series, &league, round, document);
    }
}

/* What the present round has for the player, or NULL. */
static const char *prospect_of(const struct loaded_series *series,
                               const struct league *league, int32_t player)
{
    const struct wording *const wording = &series->transaction->wording;
    for (int32_t i = 0; i < league->tie_count && !series->row.is_over; i++) {
        const struct tie *const tie = &league->ties[i];
        if (tie->round == series->row.round &&
            (tie->players[0] == player || tie->players[1] == player)) {
            struct game_row game = {.name = ""};
            games_load(series->transaction->store, wording->arena, tie->game, &game);
            return SAY(wording,
                       tie->outcome == TIE_OPEN  ? "league.you.play"
                       : tie->outcome == TIE_BYE ? "league.you.bye"
                                                 : "league.you.walkover",
                       "name", name_of(series, tie->players[tie->players[0] == player]),
                       "game", game.name);
        }
    }
    return NULL;
}

void league_announce(const struct loaded_series *series, const struct league *league,
                     int32_t before)
{
    const struct wording *const wording = &series->transaction->wording;
    const char *const name = series->row.name;
    const char *const progress = league_progress(series);
    const char *const topic =
        series->row.is_over ? SAY(wording, "league.topic.over") : progress;
    const char *const text = SAY(wording,
                                 series->row.is_over ? "league.over"
                                 : before == 0       ? "league.begun"
                                                     : "league.next",
                                 "series", name, "progress", progress, "count",
                                 say_number(wording, series->members.count));
    struct document *const tables = series_document(series);
    if (before == 0) {
        document_add(tables, BLOCK_PARAGRAPH,
                     SAY(wording, league->format == KNOCK_OUT
                                      ? "league.rules.knock-out"
                                      : "league.rules.round-robin"));
    }
    if (series_page_address(series) != NULL) {
        document_add(tables, BLOCK_LINK, SAY(wording, "standings.page"))->source =
            series_page_address(series);
    }
    document_add(tables, BLOCK_PARAGRAPH,
                 SAY(wording, series->row.is_over ? "league.how.over" : "league.how",
                     "series", name));
    for (int32_t i = 0; i < series->members.count; i++) {
        if (!series->members.items[i].has_withdrawn) {
            series_tell(
                series, i,
                (struct news){.topic = topic,
                              .text = words_joined(wording, text, " ",
                                                   prospect_of(series, league, i)),
                              .more = tables});
        }
    }
    series_post(series, topic, text);
}
