#include "daemon/channels/webhook/payloads.h"

#include <glib.h>

#include "daemon/referee/core/loaded_game.h"
#include "daemon/report/json/json.h"
#include "daemon/report/shortening.h"
#include "daemon/wording/calendar.h"
#include "daemon/wording/write_chat.h"
#include "daemon/wording/writers.h"

enum { PAYLOAD_FORMAT = 1 };

/* In characters. An embed's parts may come to 6,000 together. */
enum {
    DISCORD_CONTENT = 2000,
    DISCORD_TITLE = 256,
    DISCORD_DESCRIPTION = 4096,
    DISCORD_FOOTER = 1000,
    SLACK_HEADER = 150,
    SLACK_TEXT = 3000
};

static const struct wording *wording_of(const struct webhook_news *news)
{
    return &news->loaded->transaction->wording;
}

static const char *line(const struct wording *wording, enum chat_markup markup,
                        const char *words, size_t most)
{
    struct document *const document = document_new(wording->arena);
    document_add(document, BLOCK_PARAGRAPH, words);
    return write_chat(document->arena, document, markup, most);
}

/* The dice go first, and then the ends of the longest lists. */
static const char *story_within(const struct webhook_news *news,
                                enum chat_markup markup, size_t most)
{
    struct arena *const arena = wording_of(news)->arena;
    const struct document *story = news->story;
    struct shortening shortening = {.wording = wording_of(news), .whole = story};
    bool may_shorten = true;
    while (may_shorten &&
           chat_length(write_chat(arena, story, markup, SIZE_MAX)) > most) {
        may_shorten = shortening_next(&shortening, &story);
    }
    return write_chat(arena, story, markup, most);
}

/* What lets a reader check the dice later. */
static const char *marks_of(const struct webhook_news *news)
{
    const struct wording *const wording = wording_of(news);
    const struct report_facts *const facts = news->bulletin->facts;
    const char *const turn = say_number(wording, news->loaded->game.turn);
    return string_format(
        wording->arena, "%s %s\n%s %s",
        news->loaded->game.turn == 0 ? SAY(wording, "marks.commitment")
                                     : SAY(wording, "marks.key", "turn", turn),
        facts->hashes.key.hex, SAY(wording, "marks.stamp", "turn", turn),
        facts->hashes.stamp.hex);
}

static json_t *discord_payload(const struct webhook_news *news)
{
    json_t *const payload =
        json_pack("{ss s{s[]}}", "content",
                  line(wording_of(news), CHAT_DISCORD, news->lead, DISCORD_CONTENT),
                  "allowed_mentions", "parse");
    if (news->story == NULL) {
        return payload;
    }
    const char *const marks = marks_of(news);
    json_t *const embed = json_pack(
        "{ss ss s{ss%}}", "title",
        line(wording_of(news), CHAT_DISCORD, news->title->text, DISCORD_TITLE),
        "description", story_within(news, CHAT_DISCORD, DISCORD_DESCRIPTION), "footer",
        "text", marks, chat_offset(marks, DISCORD_FOOTER));
    if (news->map.length > 0) {
        member_set(embed, "image",
                   json_pack("{ss}", "url", "attachment://" WEBHOOK_MAP_FILE));
        member_set(payload, "attachments",
                   json_pack("[{si ss}]", "id", 0, "filename", WEBHOOK_MAP_FILE));
    }
    member_set(payload, "embeds", json_pack("[o]", embed));
    return payload;
}

/* Slack's markup has no escape for its stars and underscores, so none is used. */
static json_t *slack_text(const char *text)
{
    return json_pack("{ss ss sb}", "type", "plain_text", "text", text, "emoji", false);
}

static json_t *slack_block(const char *type, const char *text)
{
    return json_pack("{ss so}", "type", type, "text", slack_text(text));
}

static json_t *slack_payload(const struct webhook_news *news)
{
    const char *const lead = line(wording_of(news), CHAT_SLACK, news->lead, SLACK_TEXT);
    json_t *const payload = json_pack("{ss sb}", "text", lead, "mrkdwn", false);
    if (news->story != NULL) {
        member_set(
            payload, "blocks",
            json_pack(
                "[o o o {ss s[o]}]",
                slack_block("header", line(wording_of(news), CHAT_SLACK,
                                           news->title->text, SLACK_HEADER)),
                slack_block("section", lead),
                slack_block("section", story_within(news, CHAT_SLACK, SLACK_TEXT)),
                "type", "context", "elements",
                slack_text(
                    line(wording_of(news), CHAT_SLACK, marks_of(news), SLACK_TEXT))));
    }
    return payload;
}

static json_t *awaited_json(const struct loaded_game *loaded)
{
    json_t *const seats = json_array();
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (seats_include(loaded_game_awaited(loaded), i)) {
            json_array_append_new(seats, json_string(loaded->seats.items[i].name));
        }
    }
    return seats;
}

static json_t *plain_payload(const struct webhook_news *news)
{
    const struct wording *const wording = wording_of(news);
    const struct game_row *const game = &news->loaded->game;
    json_t *const payload = json_pack(
        "{si ss ss ss si so ss? so}", "format", PAYLOAD_FORMAT, "id", news->id, "event",
        news->story != NULL ? "turn" : "reminder", "game", game->name, "turn",
        game->turn, "waiting_for", awaited_json(news->loaded), "deadline",
        game->state == GAME_RUNNING ? calendar_in_utc(wording->arena, game->deadline)
                                    : NULL,
        "text", words_json(wording->arena, news->lead));
    if (news->story != NULL) {
        g_autofree char *map =
            g_base64_encode((const guchar *)news->map.data, news->map.length);
        member_set(payload, "story",
                   json_string(write_text(wording->arena, news->story)));
        member_set(payload, "report",
                   report_json(wording, news->bulletin->view, news->bulletin->facts));
        member_set(payload, "map",
                   news->map.length > 0 ? json_string(map) : json_null());
    }
    return payload;
}

json_t *webhook_payload(enum webhook_kind kind, const struct webhook_news *news)
{
    switch (kind) {
    case WEBHOOK_DISCORD:
        return discord_payload(news);
    case WEBHOOK_SLACK:
        return slack_payload(news);
    default:
        return plain_payload(news);
    }
}

/* A chat service has no tables but in a fence, which nothing inside may close. */
static const char *fenced(struct arena *arena, const char *text, size_t most)
{
    char *const kept =
        arena_substring(arena, text, chat_offset(text, most - strlen("```\n```")));
    return string_format(arena, "```\n%s```", g_strdelimit(kept, "`<>", '\''));
}

json_t *webhook_notice(enum webhook_kind kind, const struct wording *wording,
                       const struct notice *notice)
{
    struct arena *const arena = wording->arena;
    const char *const lead =
        SAY(wording, "webhook.lead", "game", notice->game, "news", notice->topic);
    const char *const text = write_text(arena, notice->body);
    const struct digest digest = digest_of(string_bytes(text));
    switch (kind) {
    case WEBHOOK_DISCORD:
        return json_pack("{ss s{s[]} s[{ss}]}", "content",
                         line(wording, CHAT_DISCORD, lead, DISCORD_CONTENT),
                         "allowed_mentions", "parse", "embeds", "description",
                         fenced(arena, text, DISCORD_DESCRIPTION));
    case WEBHOOK_SLACK:
        return json_pack("{ss sb s[{ss s{ss ss sb}}]}", "text",
                         line(wording, CHAT_SLACK, lead, SLACK_TEXT), "mrkdwn", false,
                         "blocks", "type", "section", "text", "type", "mrkdwn", "text",
                         fenced(arena, text, SLACK_TEXT), "verbatim", true);
    default:
        return json_pack("{si ss ss ss so ss}", "format", PAYLOAD_FORMAT, "id",
                         digest.hex, "event", "standings", "series", notice->game,
                         "text", words_json(arena, lead), "story", text);
    }
}
