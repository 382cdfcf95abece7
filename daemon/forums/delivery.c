#include "daemon/forums/delivery.h"

#include <glib.h>
#include <stdlib.h>

#include "daemon/forums/api.h"

struct attempt {
    struct forum_session session;
    const struct delivery *delivery;
    struct delivered result;
    bool is_topic;
    struct posts queued;
    int32_t parts_done;
    int64_t latest; /* the id of the last part that is there */
};

static const char *reader_of(const struct attempt *attempt)
{
    return forum_address_rest(attempt->delivery->thread.address);
}

static bool stop(struct attempt *attempt, enum delivery_outcome outcome,
                 const char *cause)
{
    attempt->result.outcome = outcome;
    return FAIL(&attempt->session.fault, "%s", cause);
}

/* A conversation that has been closed, left, joined or made public is given up for a
 * new one. */
static bool check_conversation(struct attempt *attempt)
{
    struct forum_session *const session = &attempt->session;
    struct delivered *const result = &attempt->result;
    bool is_private = false;
    if (attempt->is_topic || result->number == 0) {
        return true;
    }
    if (!session->api->is_private(session, result->number, result->member,
                                  &is_private) &&
        !forum_lacks_it(session)) {
        return false;
    }
    result->number = is_private ? result->number : 0;
    return true;
}

static int32_t parts_among(struct posts posts, const char *letter)
{
    int32_t most = 0;
    for (int32_t i = 0; i < posts.count; i++) {
        most = MAX(most, part_number_in(posts.items[i].text, letter));
    }
    return most;
}

/* The thread may have been opened by a post whose answer was lost, or was queued. */
static bool find_thread(struct attempt *attempt)
{
    const struct delivery *const delivery = attempt->delivery;
    struct delivered *const result = &attempt->result;
    const char *const marks[] = {delivery->thread.queued_mark,
                                 delivery->in_doubt ? delivery->letter.mark : NULL};
    result->queued_mark[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(marks) && result->number == 0; i++) {
        if (marks[i] != NULL && parts_among(attempt->queued, marks[i]) > 0) {
            g_strlcpy(result->queued_mark, marks[i], sizeof result->queued_mark);
            return true;
        }
        if (marks[i] != NULL &&
            !forum_find_place(&attempt->session, delivery->known, attempt->is_topic,
                              marks[i], &result->number)) {
            g_strlcpy(result->queued_mark, marks[0] != NULL ? marks[0] : "",
                      sizeof result->queued_mark);
            return false;
        }
    }
    return true;
}

static bool count_parts_done(struct attempt *attempt)
{
    const char *const letter = attempt->delivery->letter.mark;
    struct delivered *const result = &attempt->result;
    const struct post_range range = {
        {attempt->is_topic, result->number}, result->last_sent + 1, INT64_MAX, 0};
    struct posts posts = {0};
    attempt->parts_done = parts_among(attempt->queued, letter);
    if (result->number != 0 && !forum_read(&attempt->session, range, &posts)) {
        return false;
    }
    for (int32_t i = 0; i < posts.count; i++) {
        const struct post *const post = &posts.items[i];
        const int32_t part = post_is_own(&attempt->session, post)
                                 ? part_number_in(post->text, letter)
                                 : 0;
        attempt->parts_done = MAX(attempt->parts_done, part);
        attempt->latest = part > 0 ? post->id : attempt->latest;
        result->shown_at = part == 1 ? post->time : result->shown_at;
    }
    return true;
}

/* The queue is read before the thread, so that a post which a moderator passes
 * meanwhile is seen in one or the other. */
static bool take_stock(struct attempt *attempt)
{
    const struct delivery *const delivery = attempt->delivery;
    struct forum_session *const session = &attempt->session;
    if (!check_conversation(attempt)) {
        return false;
    }
    if (!delivery->in_doubt && delivery->thread.queued_mark == NULL) {
        return true;
    }
    return session->api->list_queued(session, &attempt->queued) &&
           find_thread(attempt) && (!delivery->in_doubt || count_parts_done(attempt));
}

/* A name that its owner has given up can be taken by anyone, but a seat's secrets stay
 * with the account that first had them. */
static bool find_member(struct attempt *attempt)
{
    struct forum_session *const session = &attempt->session;
    const struct forum_thread *const thread = &attempt->delivery->thread;
    int64_t member = 0;
    if (!session->api->find_member(session, reader_of(attempt), &member)) {
        return session->status == 404 && forum_is_up(session) &&
               stop(attempt, DELIVERY_HOPELESS,
                    string_format(session->arena, "the forum has no member \"%s\"",
                                  reader_of(attempt)));
    }
    if (thread->kind == THREAD_SEAT && thread->member != 0 &&
        thread->member != member) {
        return stop(attempt, DELIVERY_HOPELESS,
                    string_format(session->arena,
                                  "the name \"%s\" has passed to another account; say "
                                  "who plays with \"fieldpost replace-player\"",
                                  reader_of(attempt)));
    }
    attempt->result.member = member;
    return true;
}

static bool find_category(struct attempt *attempt, int64_t *number)
{
    struct forum_session *const session = &attempt->session;
    const char *const wanted = reader_of(attempt);
    struct entries categories = {0};
    if (wanted[strspn(wanted, "0123456789")] == '\0') {
        *number = strtoll(wanted, NULL, 10);
        return true;
    }
    if (!session->api->list_categories(session, &categories)) {
        return false;
    }
    for (int32_t i = 0; i < categories.count; i++) {
        if (g_ascii_strcasecmp(categories.items[i].slug, wanted) == 0 ||
            g_ascii_strcasecmp(categories.items[i].title, wanted) == 0) {
            *number = categories.items[i].number;
            return true;
        }
    }
    return forum_is_up(session) &&
           stop(attempt, DELIVERY_HOPELESS,
                string_format(session->arena,
                              "the forum has no category \"%s\"; \"fieldpost doctor\" "
                              "lists them",
                              wanted));
}

static bool is_fit_for_a_link(const char *address)
{
    for (const char *at = address; *at != '\0'; at++) {
        if (!g_ascii_isgraph(*at) || strchr("()<>\\", *at) != NULL) {
            return false;
        }
    }
    return *address != '\0' && strlen(address) <= LONGEST_UPLOAD_ADDRESS;
}

/* Each file's address, or "". Those of an earlier try are used again. */
static const char **upload_files(struct attempt *attempt)
{
    struct forum_session *const session = &attempt->session;
    const struct forum_letter *const letter = &attempt->delivery->letter;
    struct delivered *const result = &attempt->result;
    const char **const addresses =
        ARENA_ARRAY(session->arena, const char *, letter->file_count);
    const char *earlier = arena_string(session->arena, result->uploads);
    for (int32_t i = 0; i < letter->file_count; i++) {
        const char *const end = strchr(earlier, '\n');
        if (end != NULL) {
            addresses[i] =
                arena_substring(session->arena, earlier, (size_t)(end - earlier));
            earlier = end + 1;
            continue;
        }
        fault_set(&session->fault, "the forum gave no address for it");
        if (!session->api->upload(session, &letter->files[i].file, &addresses[i]) &&
            (!attempt->delivery->is_tired || session->hold != 0)) {
            return NULL;
        }
        if (!is_fit_for_a_link(addresses[i])) {
            addresses[i] = "";
            result->upload_refusal = session->fault;
        }
        g_strlcat(result->uploads, string_format(session->arena, "%s\n", addresses[i]),
                  sizeof result->uploads);
    }
    return addresses;
}

static bool post_part(struct attempt *attempt, const char *text, int64_t home)
{
    struct forum_session *const session = &attempt->session;
    const struct forum_letter *const letter = &attempt->delivery->letter;
    struct delivered *const result = &attempt->result;
    struct draft draft = {.place = {attempt->is_topic, result->number},
                          .text = text,
                          .title = letter->titles[0],
                          .member = reader_of(attempt),
                          .home = home};
    struct posted posted = {0};
    bool done = session->api->write(session, &draft, &posted);
    /* Discourse wants a title that no other topic has, and with no long word. */
    if (!done && session->status == 422 && result->number == 0) {
        draft.title = letter->titles[1];
        done = session->api->write(session, &draft, &posted);
    }
    result->number = result->number != 0 ? result->number : posted.number;
    if (!done) {
        return false;
    }
    if (result->number == 0) {
        g_strlcpy(result->queued_mark, letter->mark, sizeof result->queued_mark);
    }
    result->went_on = true;
    result->shown_at = attempt->parts_done == 0 ? posted.time : result->shown_at;
    attempt->latest = MAX(attempt->latest, posted.id);
    attempt->parts_done++;
    return true;
}

static bool post_the_rest(struct attempt *attempt)
{
    struct arena *const arena = attempt->session.arena;
    const struct forum_settings *const forum = attempt->delivery->forum;
    const struct forum_letter *const letter = &attempt->delivery->letter;
    struct delivered *const result = &attempt->result;
    const size_t limit =
        (size_t)(attempt->is_topic ? forum->longest_post : forum->longest_message);
    struct forum_posts posts = forum_letter_posts(arena, letter, limit, NULL);
    int64_t category = 0;
    if (!attempt->is_topic && (result->number == 0 || result->member == 0) &&
        !find_member(attempt)) {
        return false;
    }
    while (attempt->parts_done < posts.count) {
        if (*result->queued_mark != '\0') {
            return stop(attempt, DELIVERY_WAITING,
                        "its topic is waiting for a moderator");
        }
        if (attempt->is_topic && result->number == 0 &&
            !find_category(attempt, &category)) {
            return false;
        }
        if (attempt->parts_done == posts.with_files && letter->file_count > 0) {
            const char **const addresses = upload_files(attempt);
            if (addresses == NULL) {
                return false;
            }
            posts = forum_letter_posts(arena, letter, limit, addresses);
        }
        if (!post_part(attempt, posts.items[attempt->parts_done],
                       attempt->is_topic ? category : result->member)) {
            return false;
        }
    }
    return true;
}

struct delivered deliver_to_forum(struct arena *arena, const struct delivery *delivery)
{
    const struct forum_thread *const thread = &delivery->thread;
    struct attempt attempt = {.delivery = delivery,
                              .is_topic = thread->kind == THREAD_TOPIC,
                              .result = {.outcome = DELIVERY_OUTAGE,
                                         .number = thread->number,
                                         .member = thread->member,
                                         .last_sent = thread->last_sent}};
    struct delivered *const result = &attempt.result;
    g_strlcpy(result->queued_mark,
              thread->queued_mark != NULL ? thread->queued_mark : "",
              sizeof result->queued_mark);
    g_strlcpy(result->uploads, thread->uploads != NULL ? thread->uploads : "",
              sizeof result->uploads);
    if (session_open(&attempt.session, arena, delivery->forum) &&
        take_stock(&attempt) && post_the_rest(&attempt)) {
        result->outcome = DELIVERY_DONE;
        result->last_sent = MAX(result->last_sent, attempt.latest);
    } else {
        result->cause = attempt.session.fault;
        result->hold = attempt.session.hold;
        result->is_quota = result->hold != 0 && attempt.session.is_quota;
        if (result->outcome == DELIVERY_OUTAGE &&
            session_was_refused(&attempt.session)) {
            result->outcome = DELIVERY_REFUSED;
        }
    }
    session_close(&attempt.session);
    return *result;
}
