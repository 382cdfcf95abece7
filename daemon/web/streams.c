#include "daemon/web/streams.h"

#include <glib.h>

#include <late/event.h>

#include "daemon/os/service.h"
#include "daemon/referee/core/links.h"
#include "daemon/web/limits.h"
#include "daemon/web/news.h"

/* Proxies and phones' networks drop a connection that is silent for a minute. */
enum { PING_MS = 25000 };

/* The streams of one link. */
struct audience {
    struct link_token token;
    GQueue streams; /* the oldest first */
};

struct open_stream {
    struct streams *all;
    struct audience *audience;
    struct evhttp_request *request;
    char version[VERSION_DIGITS + 1]; /* the last that it was told */
};

struct streams {
    struct web_site *site;
    GHashTable *audiences; /* by the token's signature */
    int32_t count;
    int64_t next_ping;
};

struct streams *streams_open(struct web_site *site)
{
    struct streams *const streams = g_new(struct streams, 1);
    *streams = (struct streams){
        .site = site,
        .audiences = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free)};
    return streams;
}

/* An audience that this leaves empty goes when the streams are next tended. */
static void forget(void *context)
{
    struct open_stream *const stream = context;
    g_queue_remove(&stream->audience->streams, stream);
    stream->all->count--;
    g_free(stream);
}

static void end_oldest(struct audience *audience)
{
    struct open_stream *const stream = g_queue_peek_head(&audience->streams);
    connection_end_stream(stream->all->site->connections, stream->request);
    forget(stream);
}

static void end_all(struct audience *audience)
{
    while (!g_queue_is_empty(&audience->streams)) {
        end_oldest(audience);
    }
}

static void send_text(const struct open_stream *stream, const char *text)
{
    struct evbuffer *const chunk = allocated(evbuffer_new());
    evbuffer_add(chunk, text, strlen(text));
    evhttp_send_reply_chunk(stream->request, chunk);
    evbuffer_free(chunk);
}

static void tell(const struct audience *audience, const struct loaded_game *loaded)
{
    const char *const version = news_version(loaded, audience->token.seat);
    const char *const news =
        string_format(loaded->transaction->arena,
                      "event: change\ndata: {\"version\":\"%s\",\"turn\":%d}\n\n",
                      version, loaded->game.turn);
    for (GList *each = audience->streams.head; each != NULL; each = each->next) {
        struct open_stream *const stream = each->data;
        if (!string_equals(stream->version, version)) {
            g_strlcpy(stream->version, version, sizeof stream->version);
            send_text(stream, news);
        }
    }
}

static void make_room(const struct streams *streams, struct audience *largest)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, streams->audiences);
    for (void *value = NULL; g_hash_table_iter_next(&each, NULL, &value);) {
        struct audience *const audience = value;
        largest =
            audience->streams.length > largest->streams.length ? audience : largest;
    }
    end_oldest(largest);
}

void streams_add(struct streams *streams, struct evhttp_request *request,
                 const struct loaded_game *loaded, const struct link_token *token)
{
    struct audience *audience =
        g_hash_table_lookup(streams->audiences, token->signature);
    if (audience == NULL) {
        audience = g_new0(struct audience, 1);
        audience->token = *token;
        g_hash_table_insert(streams->audiences, audience->token.signature, audience);
    }
    if (streams->count == MOST_STREAMS) {
        make_room(streams, audience);
    }
    struct open_stream *const stream = g_new(struct open_stream, 1);
    *stream =
        (struct open_stream){.all = streams, .audience = audience, .request = request};
    g_queue_push_tail(&audience->streams, stream);
    streams->count++;
    connection_stream(streams->site->connections, request, "text/event-stream", forget,
                      stream);
    tell(audience, loaded);
}

static void renew(gpointer signature, gpointer value, gpointer context)
{
    (void)signature;
    struct audience *const audience = value;
    struct transaction part = transaction_part(context);
    const struct loaded_game *const loaded = link_follow(&part, &audience->token);
    if (loaded != NULL) {
        tell(audience, loaded);
    } else if (!store_failed(part.store)) {
        end_all(audience);
    }
    transaction_part_done(&part);
}

static void ping(gpointer signature, gpointer value, gpointer unused)
{
    (void)signature;
    (void)unused;
    const struct audience *const audience = value;
    for (GList *each = audience->streams.head; each != NULL; each = each->next) {
        send_text(each->data, ": ping\n\n");
    }
}

static gboolean is_empty(gpointer signature, gpointer value, gpointer unused)
{
    (void)signature;
    (void)unused;
    return ((const struct audience *)value)->streams.length == 0;
}

void streams_tend(struct streams *streams)
{
    struct web_site *const site = streams->site;
    g_hash_table_foreach_remove(streams->audiences, is_empty, NULL);
    if (streams->count == 0) {
        return;
    }
    struct transaction transaction = transaction_begin(site->referee, ACCESS_READ);
    const int64_t version = store_version(transaction.store);
    if (version != site->told_version) {
        g_hash_table_foreach(streams->audiences, renew, &transaction);
    }
    struct fault unused;
    site->told_version = transaction_commit(&transaction, &unused) ? version : 0;
    if (steady_now() >= streams->next_ping) {
        streams->next_ping = steady_now() + PING_MS;
        g_hash_table_foreach(streams->audiences, ping, NULL);
    }
}

void streams_close(struct streams *streams)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, streams->audiences);
    for (void *audience = NULL; g_hash_table_iter_next(&each, NULL, &audience);) {
        end_all(audience);
    }
    g_hash_table_destroy(streams->audiences);
    g_free(streams);
}
