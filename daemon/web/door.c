#include "daemon/web/door.h"

#include <inttypes.h>
#include <strings.h>

#include <late/event.h>

#include "daemon/config/url.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/os/service.h"
#include "daemon/referee/core/links.h"
#include "daemon/report/pages/live.h"
#include "daemon/web/allowances.h"
#include "daemon/web/club/page.h"
#include "daemon/web/limits.h"

enum { TAG_DIGITS = 16 };

struct page_file {
    char *type;
    char *tag;
    struct evbuffer *content;
};

struct visit {
    struct door *door;
    struct evhttp_request *request;
    struct wording wording;
};

static const char *header_of(const struct visit *visit, const char *name)
{
    const char *const value =
        evhttp_find_header(evhttp_request_get_input_headers(visit->request), name);
    return value != NULL ? value : "";
}

static void reply(const struct visit *visit, struct answer answer)
{
    connection_answer(visit->door->site->connections, visit->request, answer);
}

/* If not, it has been refused. */
static bool has_method(const struct visit *visit, enum evhttp_cmd_type methods,
                       const char *names)
{
    if ((evhttp_request_get_command(visit->request) & methods) != 0) {
        return true;
    }
    answer_header(visit->request, "Allow", names);
    reply(visit,
          REFUSAL(&visit->wording, WEB_WRONG_METHOD, "wrong-method", "method", names));
    return false;
}

static void page_file_free(gpointer value)
{
    struct page_file *const file = value;
    evbuffer_free(file->content);
    g_free(file->type);
    g_free(file->tag);
    g_free(file);
}

static void keep_file(const struct visit *visit, const char *path, struct bytes content,
                      const char *type)
{
    const struct digest digest = digest_of(content);
    struct page_file *const file = g_new(struct page_file, 1);
    *file = (struct page_file){g_strdup(type),
                               g_strdup_printf("\"%.*s\"", TAG_DIGITS, digest.hex),
                               allocated(evbuffer_new())};
    evbuffer_add(file->content, content.data, content.length);
    g_hash_table_insert(visit->door->files, g_strdup(path), file);
}

/* NULL if there is none. */
static const struct page_file *page_file_at(const struct visit *visit, const char *path)
{
    struct bytes content;
    const char *type = NULL;
    if (!g_hash_table_contains(visit->door->files, path) &&
        (live_file(&visit->wording, path, &content, &type) ||
         club_style(path, &content, &type))) {
        keep_file(visit, path, content, type);
    }
    return g_hash_table_lookup(visit->door->files, path);
}

static void send_file(const struct visit *visit, const char *path)
{
    const struct page_file *const file = page_file_at(visit, path);
    if (file == NULL) {
        reply(visit, REFUSAL(&visit->wording, WEB_NOT_FOUND, "not-found"));
    } else if (has_method(visit, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD, "GET, HEAD")) {
        const bool is_known =
            strstr(header_of(visit, "If-None-Match"), file->tag) != NULL;
        answer_header(visit->request, "ETag", file->tag);
        connection_share(visit->door->site->connections, visit->request,
                         is_known ? WEB_NOT_MODIFIED : WEB_OK, file->type,
                         file->content);
    }
}

/* Behind a proxy on this machine, the last address that it names is the one it saw. */
static const char *address_of(const struct visit *visit)
{
    char *peer = NULL;
    uint16_t port = 0;
    evhttp_connection_get_peer(evhttp_request_get_connection(visit->request), &peer,
                               &port);
    const char *const named = header_of(visit, "X-Forwarded-For");
    const char *last = strrchr(named, ',');
    last = last != NULL ? last + 1 + strspn(last + 1, " ") : named;
    return host_is_loopback(peer) && g_hostname_is_ip_address(last) ? last : peer;
}

static void refuse_for(const struct visit *visit, int64_t seconds)
{
    const char *const wait = string_format(visit->wording.arena, "%" PRId64, seconds);
    answer_header(visit->request, "Retry-After", wait);
    reply(visit, REFUSAL(&visit->wording, WEB_TOO_MANY, "too-many", "seconds", wait));
}

/* If not, it has been refused. */
static bool can_afford(const struct visit *visit, const char *client,
                       struct request_rate allowance)
{
    const int64_t wait =
        allowance_spend(visit->door->allowances, client, allowance, steady_now());
    if (wait > 0) {
        refuse_for(visit, wait);
    }
    return wait == 0;
}

static const struct request_rate REQUESTS = {1000 / REQUESTS_A_SECOND,
                                             REQUESTS_AT_ONCE};

/* Each of these brings mail. They are counted apart from the seat's mails, so that
 * whoever misuses a link cannot delay the mail that revokes it. */
static struct request_rate writings(const struct web_site *site)
{
    const int64_t most = site->referee->config.referee.mails_per_hour;
    return (struct request_rate){(int64_t)HOUR * 1000 / most, most};
}

static void pass_to_worker(const struct visit *visit, const struct route *route,
                           const struct link_token *token)
{
    struct arena *const arena = visit->wording.arena;
    const char *const client = string_format(
        arena, "%s %s", token->signature, token->seat == NONE ? address_of(visit) : "");
    if (route->is_for_seats && token->seat == NONE) {
        reply(visit, REFUSAL(&visit->wording, WEB_FORBIDDEN, "spectator"));
    } else if (can_afford(visit, client, REQUESTS) &&
               (!route->writes ||
                can_afford(visit, string_format(arena, "%s writes", client),
                           writings(visit->door->site))) &&
               !pool_add(visit->door->pool, visit->request, client, route, token)) {
        refuse_for(visit, 1);
    }
}

static bool read_token(const struct visit *visit, struct link_token *token)
{
    static const char scheme[] = "Bearer ";
    const char *const header = header_of(visit, "Authorization");
    if (strncasecmp(header, scheme, strlen(scheme)) != 0) {
        return false;
    }
    const char *const written = header + strlen(scheme);
    return link_token_read(written + strspn(written, " "), token);
}

/* With no route, it asks for events. */
static void admit_reader(const struct visit *visit, const struct route *route)
{
    struct link_token token;
    struct transaction transaction =
        transaction_begin(visit->door->site->referee, ACCESS_READ);
    const struct loaded_game *const loaded =
        read_token(visit, &token) ? link_follow(&transaction, &token) : NULL;
    const bool is_known = loaded != NULL;
    if (is_known && route == NULL) {
        streams_add(visit->door->streams, visit->request, loaded, &token);
    }
    struct fault fault;
    const bool is_sound = transaction_commit(&transaction, &fault);
    if (is_known) {
        if (route != NULL) {
            pass_to_worker(visit, route, &token);
        }
    } else if (!is_sound) {
        log_error("%s", fault.message);
        reply(visit, REFUSAL(&visit->wording, WEB_UNAVAILABLE, "busy"));
    } else if (can_afford(visit, address_of(visit), REQUESTS)) {
        reply(visit, REFUSAL(&visit->wording, WEB_UNAUTHORIZED, "bad-token"));
    }
}

/* For `doctor`, which knows its own referee by the key that is in every invitation. */
static struct answer about_referee(const struct visit *visit)
{
    return answer_json(
        visit->wording.arena, WEB_OK,
        json_pack("{sb ss}", "authorization",
                  *header_of(visit, "Authorization") != '\0', "signing_key",
                  signer_public_key(visit->door->site->referee->signer)));
}

static void admit_call(const struct visit *visit, const char *name)
{
    const struct route *const route = route_named(name);
    const bool is_post = route != NULL && route->is_post;
    const bool is_about = string_equals(name, "referee");
    if (route == NULL && !is_about && !string_equals(name, "events")) {
        reply(visit, REFUSAL(&visit->wording, WEB_NOT_FOUND, "not-found"));
    } else if (!has_method(visit, is_post ? EVHTTP_REQ_POST : EVHTTP_REQ_GET,
                           is_post ? "POST" : "GET")) {
        return;
    } else if (is_about) {
        reply(visit, about_referee(visit));
    } else {
        admit_reader(visit, route);
    }
}

/* It is written again only when the database has changed. */
static void send_club_page(const struct visit *visit)
{
    struct door *const door = visit->door;
    if (!can_afford(visit, address_of(visit), REQUESTS)) {
        return;
    }
    struct transaction transaction =
        transaction_begin(door->site->referee, ACCESS_READ);
    const int64_t version = store_version(transaction.store);
    if (version != door->club_version ||
        !g_hash_table_contains(door->files, CLUB_PATH)) {
        keep_file(visit, CLUB_PATH, string_bytes(club_page(&transaction)),
                  "text/html; charset=utf-8");
    }
    struct fault fault;
    door->club_version = transaction_commit(&transaction, &fault) ? version : 0;
    if (door->club_version != 0) {
        send_file(visit, CLUB_PATH);
    } else {
        log_error("%s", fault.message);
        reply(visit, REFUSAL(&visit->wording, WEB_UNAVAILABLE, "busy"));
    }
}

/* A proxy may strip the url's own path, or leave it on. */
static const char *path_of(const struct visit *visit)
{
    const char *const path =
        evhttp_uri_get_path(evhttp_request_get_evhttp_uri(visit->request));
    const char *const prefix = visit->door->site->referee->config.web.path;
    if (path == NULL) {
        return "";
    }
    return prefix != NULL && string_starts_with(path, prefix) &&
                   path[strlen(prefix)] == '/'
               ? path + strlen(prefix)
               : path;
}

void door_admit(struct evhttp_request *request, void *door)
{
    const struct web_site *const site = ((const struct door *)door)->site;
    const struct visit visit = {door, request, {arena_new(), site->referee->templates}};
    connection_hold(site->connections, request);
    const char *const path = path_of(&visit);
    if (string_starts_with(path, API_PATH)) {
        admit_call(&visit, path + strlen(API_PATH));
    } else if (string_equals(path, CLUB_PATH)) {
        send_club_page(&visit);
    } else {
        send_file(&visit, path);
    }
    arena_free(visit.wording.arena);
}

void door_open(struct door *door, struct web_site *site)
{
    *door = (struct door){
        site,
        pool_open(site),
        streams_open(site),
        allowances_new(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, page_file_free),
        0};
}

void door_close(struct door *door)
{
    streams_close(door->streams);
    pool_close(door->pool);
    g_hash_table_destroy(door->allowances);
    g_hash_table_destroy(door->files);
}

void door_tend(struct door *door)
{
    streams_tend(door->streams);
    pool_tend(door->pool);
    allowances_tidy(door->allowances, steady_now());
}

void door_renew(struct door *door)
{
    door->site->told_version = 0;
    g_hash_table_remove_all(door->files);
    pool_renew(door->pool);
}
