/* The clients' connections: how many, for how long, and what every answer carries.
 * libevent 2.1 counts none, and times only the gaps between their bytes. */
#ifndef DAEMON_WEB_CONNECTIONS_H
#define DAEMON_WEB_CONNECTIONS_H

#include "daemon/web/answer.h"

struct connections;
struct evbuffer;
struct event_base;
struct evhttp;
struct evhttp_request;

/* Takes `http`. */
struct connections *connections_open(struct event_base *base, struct evhttp *http);
void connections_close(struct connections *connections);

/* The request is in hand, so its connection is neither timed nor closed for room. */
void connection_hold(struct connections *connections, struct evhttp_request *request);

void answer_header(struct evhttp_request *request, const char *name, const char *value);

/* These end the request. The second shares `body`, without copying or draining it. */
void connection_answer(struct connections *connections, struct evhttp_request *request,
                       struct answer answer);
void connection_share(struct connections *connections, struct evhttp_request *request,
                      enum web_status status, const char *type, struct evbuffer *body);

/* Begins an answer with no end. If the client goes, the request is freed and `on_loss`
 * is called. */
void connection_stream(struct connections *connections, struct evhttp_request *request,
                       const char *type, void (*on_loss)(void *context), void *context);
void connection_end_stream(struct connections *connections,
                           struct evhttp_request *request);

#endif
