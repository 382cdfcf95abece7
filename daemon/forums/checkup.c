#include "daemon/forums/checkup.h"

#include <inttypes.h>

#include "daemon/forums/api.h"
#include "daemon/transport/secret.h"

enum { MOST_CATEGORIES_SHOWN = 40 };

/* One grey dot. */
static const char TEST_PICTURE[] =
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55"
    "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6"
    "\0\0\0\0IEND\xae\x42\x60\x82";

static bool step(const struct forum_session *session, struct checkup checkup,
                 bool passed, const char *success)
{
    checkup.report(checkup.context, passed ? FINDING_GOOD : FINDING_BAD,
                   passed ? success : session->fault.message);
    return passed;
}

static void check_categories(struct forum_session *session, struct checkup checkup)
{
    struct entries categories = {0};
    const bool listed = session->api->list_categories(session, &categories);
    struct text names = text_new(session->arena);
    text_add(&names, categories.count > 0 ? "for --forum:" : "it shows no category");
    for (int32_t i = 0; i < categories.count && i < MOST_CATEGORIES_SHOWN; i++) {
        text_addf(&names, "%s %s:%s (%" PRId64 ")", i > 0 ? "," : "",
                  session->forum->name,
                  secret_hide(session->arena, categories.items[i].slug, NULL),
                  categories.items[i].number);
    }
    step(session, checkup, listed, names.data);
}

static void check_members(struct forum_session *session, const struct config *config,
                          struct checkup checkup)
{
    for (int32_t i = 0; i < config->referee.member_count; i++) {
        const char *const member = config->referee.members[i];
        struct fault unused;
        int64_t number = 0;
        if (!is_forum_address(member) ||
            forum_of_address(config, member, &unused) != session->forum ||
            session->api->find_member(session, forum_address_rest(member), &number)) {
            continue;
        }
        const bool is_absent = session->status == 404;
        if (is_absent) {
            fault_set(&session->fault, "members has %s, but the forum has no such user",
                      member);
        }
        step(session, checkup, false, NULL);
        if (!is_absent) {
            return;
        }
    }
}

static void check_upload(struct forum_session *session, struct checkup checkup,
                         const struct letter_file *file, const char *success,
                         const char *loss)
{
    const char *address = "";
    fault_set(&session->fault, "the forum gave no address for an upload");
    const bool answered = session->api->upload(session, file, &address);
    if (answered && *address == '\0') {
        checkup.report(
            checkup.context, FINDING_NOTE,
            string_format(session->arena, "%s: %s", loss, session->fault.message));
    } else {
        step(session, checkup, answered, success);
    }
}

static void check_uses(struct forum_session *session, const struct config *config,
                       struct checkup checkup)
{
    const struct letter_file picture = {
        .name = "doctor.png",
        .type = "image/png",
        .content = {TEST_PICTURE, sizeof TEST_PICTURE - 1}};
    const struct letter_file ledger = {.name = "doctor.txt",
                                       .type = "text/plain",
                                       .content = string_bytes("A test.\n")};
    struct entries conversations = {0};
    step(session, checkup, session->api->list_conversations(session, 0, &conversations),
         "read the list of private messages");
    check_categories(session, checkup);
    check_members(session, config, checkup);
    if (config->referee.maps) {
        check_upload(session, checkup, &picture, "uploaded a test picture",
                     "maps will be drawn only in characters");
    }
    check_upload(session, checkup, &ledger, "uploaded a test .txt file",
                 "players must ask you for a game's ledger, which is a .txt file");
}

void forum_check(struct arena *arena, const struct config *config,
                 const struct forum_settings *forum, struct checkup checkup)
{
    struct forum_session session;
    bool is_trusted = false;
    if (step(&session, checkup, session_open(&session, arena, forum),
             "found the key")) {
        const bool known = forum_identify(&session, &is_trusted);
        if (!known) {
            fault_set(&session.fault, "%s: %s", forum->url, session.fault.message);
        }
        if (step(&session, checkup, known,
                 string_format(arena, "%s is %s, and knows the key as that of %s",
                               forum->url, session.api->title, forum->account.user))) {
            if (!is_trusted) {
                checkup.report(checkup.context, FINDING_NOTE,
                               session.api->newcomer_advice);
            }
            check_uses(&session, config, checkup);
        }
    }
    session_close(&session);
}
