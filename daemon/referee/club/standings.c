#include "daemon/referee/club/standings.h"

#include "daemon/referee/club/letters.h"
#include "daemon/referee/club/ratings.h"

static void add_ratings(struct transaction *transaction, struct document *document,
                        bool for_host)
{
    const struct wording *const wording = &transaction->wording;
    const struct ratings ratings = ratings_load(transaction->store, transaction->arena);
    document_add(document, BLOCK_HEADING, SAY(wording, "standings.ratings"));
    if (ratings.count == 0) {
        document_add(document, BLOCK_PARAGRAPH, SAY(wording, "standings.unrated"));
        return;
    }
    document_table(document, CELLS(SAY(wording, "standings.player"),
                                   SAY(wording, "standings.rating"),
                                   SAY(wording, "standings.games")));
    for (int32_t i = 0; i < ratings.count; i++) {
        const struct rating *const rating = &ratings.items[i];
        document_row(document,
                     CELLS(for_host ? rating->address
                                    : channel_player_name(transaction, rating->address),
                           say_number(wording, rating->points),
                           say_number(wording, rating->games)));
    }
}

struct document *standings_document(struct transaction *transaction,
                                    struct series_ids wanted, bool for_host)
{
    struct document *const document = document_new(transaction->arena);
    for (int32_t i = 0; i < wanted.count; i++) {
        const struct loaded_series *const series =
            loaded_series_open(transaction, wanted.items[i]);
        if (series != NULL && (i == 0 || !series->row.is_over)) {
            document_append(document, series_document(series));
        }
    }
    add_ratings(transaction, document, for_host);
    return document;
}

struct document *standings_of_player(struct transaction *transaction,
                                     const char *address)
{
    const struct series_ids own =
        series_of_member(transaction->store, transaction->arena, address);
    return standings_document(
        transaction,
        own.count > 0 ? own : series_all(transaction->store, transaction->arena),
        false);
}

static const char *trouble_of(const struct loaded_series *series)
{
    return series->row.fault == NULL ? NULL
                                     : SAY(&series->transaction->wording,
                                           "series.stuck", "cause", series->row.fault);
}

struct document *standings_for_host(const struct loaded_series *series)
{
    const struct transaction *const transaction = series->transaction;
    const struct wording *const wording = &transaction->wording;
    struct document *const document = series_document(series);
    document_table(document, CELLS(SAY(wording, "standings.player"),
                                   SAY(wording, "standings.address")));
    for (int32_t i = 0; i < series->members.count; i++) {
        document_row(document, CELLS(series->members.items[i].name,
                                     series->members.items[i].address));
    }
    const struct watcher_rows watchers = watchers_of(
        transaction->store, transaction->arena, series_as_game(series->row.id));
    for (int32_t i = 0; i < watchers.count; i++) {
        document_row(document, CELLS(SAY(wording, "standings.watcher", "kind",
                                         watcher_kind_name(watchers.items[i].kind)),
                                     watchers.items[i].address));
    }
    if (series_page_address(series) != NULL) {
        document_add(
            document, BLOCK_PARAGRAPH,
            SAY(wording, "standings.on-page", "url", series_page_address(series)));
    }
    if (trouble_of(series) != NULL) {
        document_callout(document, TONE_BAD, trouble_of(series), NULL);
    }
    return document;
}

void standings_add_headlines(struct transaction *transaction, struct document *document)
{
    const struct wording *const wording = &transaction->wording;
    const struct series_ids all = series_all(transaction->store, transaction->arena);
    if (all.count > 0) {
        document_add(document, BLOCK_HEADING, SAY(wording, "standings.all"));
    }
    for (int32_t i = 0; i < all.count; i++) {
        const struct loaded_series *const series =
            loaded_series_open(transaction, all.items[i]);
        if (series != NULL) {
            document_item(document, series_headline(series))->note = trouble_of(series);
        }
    }
}
