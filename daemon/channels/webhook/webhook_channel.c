#include "daemon/channels/webhook/webhook_channel.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/channels/webhook/payloads.h"
#include "daemon/os/duration.h"
#include "daemon/referee/core/loaded_game.h"
#include "daemon/report/json/json.h"
#include "daemon/wording/words.h"

enum { FINGERPRINT_DIGITS = 12, STAMP_DIGITS = 16 };

/* Any URL is taken, so that no other channel's fault repeats one. */
static bool owns(const char *address)
{
    enum webhook_kind kind = WEBHOOK_JSON;
    return webhook_kind_of(address, &kind) || strstr(address, "://") != NULL;
}

static bool refuse_seat(const char *address, struct fault *fault)
{
    (void)address;
    return FAIL(fault, "a webhook cannot take a seat; give it with --webhook KIND:URL");
}

static bool resolve(const struct transaction *transaction, struct watcher_row *watcher,
                    struct fault *fault)
{
    enum webhook_kind kind = WEBHOOK_JSON;
    if (!webhook_read(watcher->address, &kind, &watcher->secret, fault)) {
        return false;
    }
    const struct digest fingerprint = digest_of(string_bytes(watcher->secret));
    watcher->kind = WATCHER_WEBHOOK;
    watcher->format = webhook_kind_name(kind);
    watcher->address = string_format(transaction->arena, "%s:%.*s", watcher->format,
                                     FINGERPRINT_DIGITS, fingerprint.hex);
    return true;
}

static const char *letter_id(const struct transaction *transaction, const char *word)
{
    (void)transaction;
    return word;
}

static enum webhook_kind kind_of(const struct watcher_row *watcher)
{
    enum webhook_kind kind = WEBHOOK_JSON;
    webhook_kind_of(watcher->address, &kind);
    return kind;
}

static const char *turn_id(const struct loaded_game *loaded,
                           const struct watcher_row *watcher)
{
    return string_format(loaded->transaction->arena, "%.*s.%s", STAMP_DIGITS,
                         loaded->game.stamp, watcher->thread);
}

static struct letter letter_of(const struct watcher_row *watcher,
                               struct webhook_news news)
{
    const struct wording *const wording = &news.loaded->transaction->wording;
    news.lead =
        SAY(wording, "webhook.lead", "game", news.loaded->game.name, "news", news.lead);
    struct letter letter = {
        .subject = "",
        .text = json_written(wording->arena, webhook_payload(kind_of(watcher), &news),
                             JSON_COMPACT)};
    if (kind_of(watcher) == WEBHOOK_DISCORD && news.map.length > 0) {
        ARENA_PUSH(wording->arena, letter.files, letter.file_count)->content = news.map;
    }
    return letter;
}

static struct letter write_post(const struct bulletin *bulletin)
{
    const struct wording *const wording = &bulletin->loaded->transaction->wording;
    const struct report_outline outline =
        report_outline(wording, bulletin->view, bulletin->facts);
    /* Slack shows only a picture that is already on the web. */
    const bool has_map = kind_of(bulletin->watcher) != WEBHOOK_SLACK;
    return letter_of(bulletin->watcher,
                     (struct webhook_news){
                         .loaded = bulletin->loaded,
                         .id = turn_id(bulletin->loaded, bulletin->watcher),
                         .lead = outline.lead,
                         .bulletin = bulletin,
                         .title = outline.title,
                         .story = outline.story,
                         .map = has_map ? bulletin_map(bulletin) : string_bytes("")});
}

static struct letter write_reminder(const struct loaded_game *loaded,
                                    const struct watcher_row *watcher)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const struct game_row *const game = &loaded->game;
    return letter_of(
        watcher,
        (struct webhook_news){
            .loaded = loaded,
            .id = string_format(wording->arena, "%s.%" PRId64, turn_id(loaded, watcher),
                                game->deadline),
            .lead = SAY(wording, "webhook.reminder", "turn",
                        say_number(wording, game->turn + 1), "seats",
                        loaded_game_seat_names(loaded, loaded_game_awaited(loaded)),
                        "deadline", loaded_game_time(loaded, NONE, game->deadline))});
}

static struct letter write_notice(const struct transaction *transaction,
                                  const struct watcher_row *watcher,
                                  const struct notice *notice)
{
    const struct wording *const wording = &transaction->wording;
    return (struct letter){
        .subject = "",
        .text = json_written(wording->arena,
                             webhook_notice(kind_of(watcher), wording, notice),
                             JSON_COMPACT)};
}

/* The JSON, and then a NUL and the file if there is one. */
static bool pack(const struct transaction *transaction, const struct envelope *envelope,
                 struct bytes *raw, struct fault *fault)
{
    (void)fault;
    const struct letter *const letter = envelope->letter;
    struct text packed = text_new(transaction->arena);
    text_add(&packed, letter->text);
    if (letter->file_count > 0) {
        text_add_bytes(&packed, "", 1);
        text_add_bytes(&packed, letter->files[0].content.data,
                       letter->files[0].content.length);
    }
    *raw = text_bytes(&packed);
    return true;
}

struct webhook_post webhook_unpack(struct arena *arena, struct bytes raw)
{
    const size_t length = strnlen(raw.data, raw.length);
    const size_t start = length < raw.length ? length + 1 : length;
    return (struct webhook_post){arena_substring(arena, raw.data, length),
                                 {raw.data + start, raw.length - start}};
}

const struct channel webhook_channel = {
    .name = "webhook",
    .owns = owns,
    .check_address = refuse_seat,
    .resolve_watcher = resolve,
    .write_post = write_post,
    .write_reminder = write_reminder,
    .write_notice = write_notice,
    .post_lifetime = WEEK,
    .letter_id = letter_id,
    .pack = pack,
};
