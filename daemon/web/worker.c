#include "daemon/web/worker.h"

#include <sys/socket.h>
#include <sys/time.h>

#include "daemon/home/lock.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/links.h"
#include "daemon/referee/passes.h"
#include "daemon/web/limits.h"

struct question {
    struct question_head head;
    struct bytes query;
    struct bytes body;
};

/* After that much processor time, SIGPROF ends the process and undoes its transaction.
 */
static void allow_seconds(int seconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
}

/* A page asks about one turn again and again, so its match is kept between requests.
 */
static bool replay(struct loaded_game *loaded, struct fault *fault)
{
    struct referee *const referee = loaded->transaction->referee;
    const struct match *const kept = referee->kept.match;
    if (kept == NULL ||
        !string_equals(match_latest(kept)->hashes.stamp.hex, loaded->game.stamp)) {
        referee_drop_match(referee);
    }
    return loaded_game_replay(loaded, fault);
}

static struct answer answer_in(struct transaction *transaction,
                               const struct question *question, bool is_solo)
{
    const struct wording *const wording = &transaction->wording;
    const struct route *const route = question->head.route;
    /* It may have been revoked while the request waited. */
    struct loaded_game *const loaded = link_follow(transaction, &question->head.token);
    if (loaded == NULL) {
        return REFUSAL(wording, WEB_UNAUTHORIZED, "bad-token");
    }
    g_autoptr(GHashTable) query =
        g_uri_parse_params(question->query.data, (gssize)question->query.length, "&",
                           G_URI_PARAMS_WWW_FORM, NULL);
    if (query == NULL) {
        return REFUSAL(wording, WEB_BAD_REQUEST, "bad-query");
    }
    struct fault fault;
    if (!replay(loaded, &fault)) {
        log_warning("%s", fault.message);
        return REFUSAL(wording, WEB_CONFLICT, "halted");
    }
    const struct answer answer = route->answer(&(struct call){
        loaded, wording, question->head.token.seat, query, question->body, is_solo});
    if (route->writes && answer.status == WEB_OK) {
        loaded_game_save(loaded);
    }
    transaction->referee->kept.is_wanted = true;
    return answer;
}

static struct answer answer_question(struct referee *referee, struct arena *arena,
                                     const struct question *question, bool is_solo)
{
    const int64_t game = question->head.token.game;
    const bool writes = question->head.route->writes;
    if (referee->kept.game != game) {
        referee_drop_match(referee);
    }
    allow_seconds(SECONDS_TO_ANSWER);
    struct transaction transaction =
        transaction_begin(referee, writes ? ACCESS_WRITE : ACCESS_READ);
    struct answer answer = answer_in(&transaction, question, is_solo);
    answer.body.data = arena_substring(arena, answer.body.data, answer.body.length);
    struct fault fault;
    if (!transaction_commit(&transaction, &fault)) {
        log_error("%s", fault.message);
        const struct wording wording = {arena, referee->templates};
        return REFUSAL(&wording, WEB_UNAVAILABLE, "busy");
    }
    if (writes && answer.status == WEB_OK) {
        allow_seconds(SECONDS_TO_RESOLVE);
        if (!referee_settle(referee, game, &fault)) {
            log_warning("the turn is left for the daemon to resolve: %s",
                        fault.message);
        }
        home_wake(referee->home);
    }
    return answer;
}

static bool receive(int socket, void *bytes, size_t length)
{
    return length == 0 || recv(socket, bytes, length, MSG_WAITALL) == (ssize_t)length;
}

static bool receive_bytes(struct arena *arena, int socket, size_t length,
                          struct bytes *bytes)
{
    char *const data = arena_array(arena, length + 1, 1);
    *bytes = (struct bytes){data, length};
    return receive(socket, data, length);
}

static bool serve_one(struct referee *referee, struct arena *arena, int socket,
                      bool is_solo)
{
    struct question question;
    if (!receive(socket, &question.head, sizeof question.head) ||
        !receive_bytes(arena, socket, question.head.query_length, &question.query) ||
        !receive_bytes(arena, socket, question.head.body_length, &question.body)) {
        return false;
    }
    const struct answer answer = answer_question(referee, arena, &question, is_solo);
    struct answer_head head = {.status = answer.status, .length = answer.body.length};
    g_strlcpy(head.type, answer.type, sizeof head.type);
    return descriptor_write(socket, (struct bytes){(const char *)&head, sizeof head}) &&
           descriptor_write(socket, answer.body);
}

void worker_run(struct referee *referee, int socket, bool is_solo)
{
    for (bool more = true; more;) {
        struct arena *const arena = arena_new();
        more = serve_one(referee, arena, socket, is_solo);
        arena_free(arena);
    }
    allow_seconds(0);
}
