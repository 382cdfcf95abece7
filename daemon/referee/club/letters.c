#include "daemon/referee/club/letters.h"

#include "daemon/wording/words.h"

/* With turn 0, it tells these tokens from a challenge's. */
#define SERIES_STAMP "5e71"

const char *series_headline(const struct loaded_series *series)
{
    const struct wording *const wording = &series->transaction->wording;
    return SAY(wording, "series.headline", "series", series->row.name, "kind",
               say_word(wording, "series.kind", series->row.kind), "progress",
               series->kind->progress(series));
}

struct document *series_document(const struct loaded_series *series)
{
    struct document *const document = document_new(series->transaction->arena);
    document_add(document, BLOCK_HEADING, series_headline(series));
    series->kind->describe(series, document);
    return document;
}

const char *series_page_address(const struct loaded_series *series)
{
    const char *const url = series->transaction->referee->config.web.url;
    return url == NULL || series->row.page == PAGE_NOTHING
               ? NULL
               : string_format(series->transaction->arena, "%s/" CLUB_PAGE, url);
}

static struct document *body_of(const struct loaded_series *series, const char *text,
                                const struct document *more)
{
    struct document *const body = document_new(series->transaction->arena);
    document_add(body, BLOCK_PARAGRAPH, text);
    if (more != NULL) {
        document_append(body, more);
    }
    return body;
}

void series_tell(const struct loaded_series *series, int32_t member, struct news news)
{
    struct transaction *const transaction = series->transaction;
    const char *const address = series->members.items[member].address;
    if (string_equals(address, BOT_ADDRESS)) {
        return;
    }
    const char *const token =
        channel_token(transaction->referee, address,
                      token_write(transaction->arena, series->row.token_key,
                                  series->row.id, member, 0, SERIES_STAMP));
    const struct notice notice = {.game = series->row.name,
                                  .token = token,
                                  .topic = news.topic,
                                  .body = body_of(series, news.text, news.more)};
    const struct wording wording = channel_wording(transaction, address);
    post_to_address(transaction, address, token,
                    &(struct posting){.letter = letter_notice(&wording, &notice),
                                      .purpose = FOR_MEMBER,
                                      .answers = news.answers});
}

void series_post(const struct loaded_series *series, const char *topic,
                 const char *text)
{
    struct transaction *const transaction = series->transaction;
    const struct watcher_rows watchers = watchers_of(
        transaction->store, transaction->arena, series_as_game(series->row.id));
    const struct notice notice = {.game = series->row.name,
                                  .topic = topic,
                                  .body =
                                      body_of(series, text, series_document(series))};
    struct notice for_person = notice;
    struct document *const body = document_new(transaction->arena);
    document_append(body, notice.body);
    document_add(
        body, BLOCK_SMALL_PRINT,
        SAY(&transaction->wording, "series.watching", "series", series->row.name));
    for_person.body = body;
    for (int32_t i = 0; i < watchers.count; i++) {
        post_notice_to_watcher(transaction, &watchers.items[i],
                               watchers.items[i].kind == WATCHER_PERSON ? &for_person
                                                                        : &notice);
    }
}

void series_announce(const struct loaded_series *series, const char *topic,
                     const char *text)
{
    const struct news news = {
        .topic = topic, .text = text, .more = series_document(series)};
    for (int32_t i = 0; i < series->members.count; i++) {
        if (!series->members.items[i].has_withdrawn) {
            series_tell(series, i, news);
        }
    }
    series_post(series, topic, text);
}

bool token_is_of_series(const struct reply_token *token)
{
    return token->turn == 0 && string_equals(token->stamp, SERIES_STAMP);
}

bool series_token_is_genuine(struct transaction *transaction,
                             const struct reply_token *token)
{
    const struct loaded_series *const series =
        loaded_series_open(transaction, token->game);
    return series != NULL && token->seat < series->members.count &&
           token_is_signed(token, series->row.token_key);
}
