/* Submission with libesmtp. It reports success after most failures and hides the reply
 * to the login, so this listens to the conversation and judges for itself. */
#include "daemon/transport/smtp_round.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include <late/esmtp.h>

#include "daemon/os/service.h"
#include "daemon/transport/link.h"
#include "daemon/transport/tls.h"

enum question { ASKED_OTHER, ASKED_STARTTLS, ASKED_LOGIN };

struct session {
    struct smtp_round *round;
    smtp_session_t client;
    struct tls_peer peer;

    /* The mail on its way; NULL once it is settled. */
    smtp_message_t message;
    smtp_recipient_t recipient;
    struct bytes raw;
    bool raw_given;
    bool failed;

    enum question question;
    struct text heard; /* since we last spoke */
    struct smtp_reply refusal;
    bool connected, greeted, lacks_starttls, handshaking, login_refused, logged_in;
};

static void on_alarm(int number)
{
    (void)number;
}

/* libesmtp's connect() has no timeout. An alarm breaks into it, for each address. */
static void interrupt_every(int64_t seconds)
{
    const struct sigaction action = {.sa_handler = seconds > 0 ? on_alarm : SIG_DFL};
    const struct itimerval timer = {{(time_t)seconds, 0}, {(time_t)seconds, 0}};
    setitimer(ITIMER_REAL, &timer, NULL);
    sigaction(SIGALRM, &action, NULL);
}

/* Where the first whole reply ends, or NULL while it is incomplete. */
static const char *end_of_reply(const struct text *heard)
{
    const char *const end = heard->data + heard->length;
    for (const char *line = heard->data;;) {
        const char *const feed = memchr(line, '\n', (size_t)(end - line));
        if (feed == NULL || feed - line < 4 || line[3] != '-') {
            return feed == NULL ? NULL : feed + 1;
        }
        line = feed + 1;
    }
}

static void note_reply(struct session *session, const char *end)
{
    const struct text *const heard = &session->heard;
    const int code = (int)strtol(heard->data, NULL, 10);
    session->greeted = true;
    if (code >= 400 && session->refusal.code == 0) {
        session->refusal = (struct smtp_reply){
            code, arena_string(session->round->arena, heard->data + 4)};
        session->login_refused = session->question == ASKED_LOGIN;
    }
    if (session->question == ASKED_STARTTLS) {
        /* libesmtp would take what follows for the first reply under TLS. */
        session->peer.tampered = end != heard->data + heard->length;
        session->handshaking = code / 100 == 2;
    }
    if (session->question == ASKED_LOGIN && code / 100 == 2) {
        session->logged_in = true;
    }
    if (code / 100 != 3) {
        session->question = ASKED_OTHER;
    }
}

static bool begins(const char *bytes, int length, const char *word)
{
    return (size_t)length >= strlen(word) && memcmp(bytes, word, strlen(word)) == 0;
}

static void on_traffic(const char *bytes, int length, int writing, void *context)
{
    struct session *const session = context;
    service_pulse();
    if (writing) {
        text_truncate(&session->heard, 0);
        if (begins(bytes, length, "STARTTLS")) {
            session->question = ASKED_STARTTLS;
        } else if (begins(bytes, length, "AUTH ")) {
            session->question = ASKED_LOGIN;
        }
        return;
    }
    text_add_bytes(&session->heard, bytes, (size_t)length);
    const char *const end = end_of_reply(&session->heard);
    if (end != NULL) {
        note_reply(session, end);
    }
}

static int on_login(auth_client_request_t fields, char **answers, int count,
                    void *context)
{
    const struct smtp_round *const round = context;
    for (int i = 0; i < count; i++) {
        if (!(fields[i].flags & (AUTH_USER | AUTH_PASS))) {
            return 0;
        }
        answers[i] = arena_string(round->arena, fields[i].flags & AUTH_PASS
                                                    ? round->secret
                                                    : round->account->user);
    }
    return 1;
}

/* A NULL `length` asks for a rewind. */
static const char *on_content(void **unused, int *length, void *context)
{
    (void)unused;
    struct session *const session = context;
    const bool ended = session->raw_given;
    session->raw_given = length != NULL;
    if (length == NULL) {
        return NULL;
    }
    *length = ended ? 0 : (int)session->raw.length;
    return ended ? NULL : session->raw.data;
}

static void add_next_mail(struct session *session)
{
    const struct outbox_row *const mail = smtp_round_mail(session->round);
    if (mail == NULL) {
        return;
    }
    session->raw = mail->raw;
    session->raw_given = false;
    session->refusal = (struct smtp_reply){0};
    session->message = smtp_add_message(session->client);
    smtp_set_reverse_path(session->message, session->round->from);
    session->recipient = smtp_add_recipient(session->message, mail->recipient);
    smtp_set_messagecb(session->message, on_content, session);
}

static struct smtp_reply reply_of(struct session *session, const smtp_status_t *status)
{
    /* When the content gets no answer, its status is still DATA's 354. */
    if (status->code < 200 || status->code / 100 == 3 || status->text == NULL) {
        return (struct smtp_reply){0};
    }
    return (struct smtp_reply){
        status->code,
        status->enh_class == 0
            ? status->text
            : string_format(session->round->arena, "%d.%d.%d %s", status->enh_class,
                            status->enh_subject, status->enh_detail, status->text)};
}

static bool explain_early_end(struct session *session)
{
    struct smtp_round *const round = session->round;
    char cause[128];
    if (!session->connected) {
        const int error = smtp_errno();
        fault_set(round->fault, "cannot connect: %s; check host and port",
                  error == -EINTR ? strerror(ETIMEDOUT)
                                  : smtp_strerror(error, cause, sizeof cause));
    } else if (!session->greeted) {
        link_explain_silence(round->account, round->fault);
    } else if (session->lacks_starttls) {
        tls_explain_no_starttls(round->account, round->fault);
    } else if (session->handshaking) {
        tls_explain(&session->peer, round->fault);
    } else {
        smtp_round_refused(round, "the connection", session->refusal);
    }
    return false;
}

/* The recipient comes first: after its 451, the content's status is a misleading 503.
 */
static bool judge_mail(struct session *session)
{
    struct smtp_round *const round = session->round;
    const struct smtp_reply sender =
        reply_of(session, smtp_reverse_path_status(session->message));
    const struct smtp_reply recipient =
        reply_of(session, smtp_recipient_status(session->recipient));
    const struct smtp_reply content =
        reply_of(session, smtp_message_transfer_status(session->message));
    const struct smtp_reply last = recipient.code / 100 == 2 ? content : recipient;
    const bool taken = sender.code / 100 == 2 && last.code / 100 == 2;
    session->message = NULL;
    if (!taken && session->login_refused) {
        return smtp_round_login_refused(round, session->refusal);
    }
    if (sender.code == 0) {
        return explain_early_end(session);
    }
    if (!taken && round->secret != NULL && !session->logged_in) {
        return FAIL(round->fault, "the server offers no login by password; set auth to "
                                  "xoauth2 or none");
    }
    return sender.code / 100 == 2
               ? smtp_round_settle(
                     round, recipient.code / 100 == 2 ? STEP_CONTENT : STEP_RECIPIENT,
                     last)
               : smtp_round_refused(round, "the referee's address", sender);
}

static void on_event(smtp_session_t client, int event, void *context, ...)
{
    (void)client;
    struct session *const session = context;
    va_list details;
    va_start(details, context);
    if (event == SMTP_EV_CONNECT) {
        interrupt_every(0);
        session->connected = true;
    } else if (event == SMTP_EV_EXTNA_STARTTLS) {
        session->lacks_starttls = true;
    } else if (event == SMTP_EV_WRONG_PEER_CERTIFICATE) {
        /* The handshake has checked the configured name. libesmtp's second check is of
         * the resolver's name for the host, and knows no IP addresses. */
        *va_arg(details, int *) = 1;
    } else if (event == SMTP_EV_STARTTLS_OK) {
        session->handshaking = false;
    } else if (event == SMTP_EV_MESSAGESENT && session->message != NULL) {
        session->failed = !judge_mail(session);
        if (!session->failed) {
            add_next_mail(session);
        }
    }
    va_end(details);
}

/* With TLS 1.3, libesmtp takes a session ticket for a reply and stalls. */
static bool require_tls(struct session *session)
{
    SSL_CTX *const context = tls_context(&session->peer, session->round->fault);
    if (context == NULL) {
        return false;
    }
    SSL_CTX_set_max_proto_version(context, TLS1_2_VERSION);
    smtp_starttls_enable(session->client, Starttls_REQUIRED);
    smtp_starttls_set_ctx(session->client, context);
    SSL_CTX_free(context);
    return true;
}

static void configure(struct session *session, auth_context_t login)
{
    struct smtp_round *const round = session->round;
    const struct account *const account = round->account;
    smtp_set_server(session->client,
                    string_format(round->arena, "%s:%d", account->host, account->port));
    smtp_set_hostname(session->client, account->helo_name);
    smtp_set_eventcb(session->client, on_event, session);
    smtp_set_monitorcb(session->client, on_traffic, session, 0);
    smtp_option_require_all_recipients(session->client, 1);
    for (int step = Timeout_GREETING; step <= Timeout_DATA2; step++) {
        smtp_set_timeout(session->client, step | Timeout_OVERRIDE_RFC2822_MINIMUM,
                         account->timeout * 1000);
    }
    if (round->secret != NULL) {
        auth_set_mechanism_flags(login, AUTH_PLUGIN_PLAIN, 0);
        auth_set_interact_cb(login, on_login, round);
        smtp_auth_set_context(session->client, login);
    }
}

static bool converse(struct session *session)
{
    add_next_mail(session);
    (void)signal(SIGPIPE, SIG_IGN);
    interrupt_every(session->round->account->timeout);
    smtp_start_session(session->client);
    interrupt_every(0);
    return session->message != NULL ? judge_mail(session) : !session->failed;
}

bool smtp_round_by_esmtp(struct smtp_round *round)
{
    auth_client_init();
    auth_context_t login = auth_create_context();
    struct session session = {.round = round,
                              .client = smtp_create_session(),
                              .peer = {.account = round->account},
                              .heard = text_new(round->arena)};
    configure(&session, login);
    const bool working =
        (round->account->security == SECURITY_NONE || require_tls(&session)) &&
        converse(&session);
    smtp_destroy_session(session.client);
    auth_destroy_context(login);
    auth_client_exit();
    /* A server may speak nothing older than TLS 1.3. */
    const bool wants_newer_tls = session.handshaking && !session.peer.tampered &&
                                 session.peer.verdict == X509_V_OK;
    return working || (wants_newer_tls && smtp_round_by_etpan(round));
}
