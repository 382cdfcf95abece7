#include "daemon/channels/forum/packing.h"

#include <glib.h>

#include "daemon/config/forum_settings.h"
#include "daemon/forums/forum_letter.h"
#include "daemon/referee/core/loaded_game.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

#define NO_STAMP "0000"

enum {
    SECRET_NAME_DIGITS = 32,
    SPARE_NAME_DIGITS = 6,
    LONGEST_TITLE = 120,
    PHONE_COLUMNS = 40
};

static const char *markdown_of(struct arena *arena, struct block block)
{
    const struct document one = {.arena = arena, .blocks = &block, .block_count = 1};
    return g_strchomp(arena_string(arena, write_markdown(arena, &one)));
}

static const char *escaped(struct arena *arena, const char *words)
{
    return markdown_of(arena, (struct block){.kind = BLOCK_PARAGRAPH, .text = words});
}

static bool is_on_forum_of(const char *address, const char *other)
{
    const size_t length = (size_t)(forum_address_rest(other) - other);
    return g_ascii_strncasecmp(address, other, length) == 0;
}

/* "@alice as red and bob as blue". Only members of the topic's forum are mentioned. */
static const char *name_players(const struct bulletin *bulletin, uint32_t seats)
{
    const struct loaded_game *const loaded = bulletin->loaded;
    const struct wording *const wording = &loaded->transaction->wording;
    struct arena *const arena = wording->arena;
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        const char *name = SAY(wording, "desk.bot");
        if (is_on_forum_of(seat->address, bulletin->watcher->address)) {
            name = string_format(arena, "@%s", forum_address_rest(seat->address));
        } else if (!seat_is_bot(seat)) {
            name =
                escaped(arena, channel_player_name(loaded->transaction, seat->address));
        }
        if (seats_include(seats, i)) {
            *ARENA_PUSH(arena, names, count) =
                SAY(wording, "forum.post.player", "name", name, "seat",
                    escaped(arena, seat->name));
        }
    }
    return say_list(wording, names, count);
}

static void add_heading(struct text *out, const struct bulletin *bulletin)
{
    const struct loaded_game *const loaded = bulletin->loaded;
    const struct wording *const wording = &loaded->transaction->wording;
    const char *const address = bulletin->watcher->address;
    struct fault unused;
    const struct forum_settings *const forum =
        forum_of_address(&loaded->transaction->referee->config, address, &unused);
    const bool is_first = loaded->game.turn == bulletin->watcher->first_turn;
    bool has_seat_here = false;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        has_seat_here |= is_on_forum_of(loaded->seats.items[i].address, address);
    }
    if (is_first) {
        text_addf(out, "%s\n\n",
                  SAY(wording, "forum.post.players", "players",
                      name_players(bulletin, EVERY_SEAT)));
    }
    if (is_first && has_seat_here && forum != NULL) {
        text_addf(out, "%s\n\n",
                  SAY(wording, "forum.post.how", "referee",
                      string_format(wording->arena, "`@%s`", forum->account.user)));
    }
    const uint32_t awaited =
        game_is_over(&loaded->game) ? 0 : loaded_game_awaited(loaded);
    if (awaited != 0) {
        text_addf(out, "%s\n\n",
                  SAY(wording, "forum.post.to-move", "players",
                      name_players(bulletin, awaited)));
    }
}

struct letter forum_write_post(const struct bulletin *bulletin)
{
    const struct transaction *const transaction = bulletin->loaded->transaction;
    struct arena *const arena = transaction->arena;
    const struct wording wording =
        channel_wording(transaction, bulletin->watcher->address);
    struct letter letter = {.subject = "",
                            .document = report_document(&wording, bulletin->view,
                                                        bulletin->facts,
                                                        (struct enclosures){0})};
    struct text text = text_new(arena);
    if (bulletin->watcher->kind == WATCHER_PERSON) {
        text_addf(&text, "%s\n\n",
                  escaped(arena, SAY(&wording, "watching.letter", "game",
                                     bulletin->facts->game)));
    } else {
        add_heading(&text, bulletin);
    }
    text_add(&text, write_markdown(arena, letter.document));
    letter.text = text.data;
    const struct bytes png = bulletin_map(bulletin);
    if (png.length > 0) {
        *ARENA_PUSH(arena, letter.files, letter.file_count) = (struct letter_file){
            .name = string_format(arena, "%s-turn-%d.png", bulletin->facts->game,
                                  bulletin->loaded->game.turn),
            .type = "image/png",
            .content = png};
    }
    return letter;
}

struct letter forum_write_notice(const struct transaction *transaction,
                                 const struct watcher_row *watcher,
                                 const struct notice *notice)
{
    (void)watcher;
    return (struct letter){
        .subject = SAY(&transaction->wording, "series.title", "series", notice->game),
        .text = write_markdown(transaction->arena, notice->body)};
}

static const struct block *first_block(const struct document *document,
                                       enum block_kind kind)
{
    for (int32_t i = 0; document != NULL && i < document->block_count; i++) {
        if (document->blocks[i].kind == kind) {
            return &document->blocks[i];
        }
    }
    return NULL;
}

/* What is wanted of the reader, and the link, which cannot be followed from a fence. */
static const char *cover_of(struct arena *arena, const struct document *document)
{
    const struct block *const callout = first_block(document, BLOCK_CALLOUT);
    const struct block *const link = first_block(document, BLOCK_LINK);
    struct text cover = text_new(arena);
    if (callout != NULL) {
        text_add(&cover, markdown_of(arena, (struct block){.kind = BLOCK_CALLOUT,
                                                           .text = callout->text}));
    }
    if (link != NULL) {
        text_addf(&cover, "\n\n%s",
                  markdown_of(arena, (struct block){.kind = BLOCK_LINK,
                                                    .text = link->text,
                                                    .source = link->source}));
    }
    return cover.data;
}

/* A forum serves an upload to whoever has its address, so a private map's name must not
 * be one to guess. It takes no pages, and JSON only under the name of a text. */
static bool add_files(const struct transaction *transaction, const struct letter *from,
                      struct forum_letter *letter, struct fault *fault)
{
    const struct wording *const wording = &transaction->wording;
    struct arena *const arena = transaction->arena;
    const struct block *const drawn = first_block(from->document, BLOCK_PICTURE);
    for (int32_t i = 0; i < from->file_count; i++) {
        struct forum_file file = {from->files[i], SAY(wording, "forum.file.map"), ""};
        struct digest secret;
        if (string_equals(file.file.type, "application/json")) {
            file.file.name = string_format(arena, "%s.txt", file.file.name);
            file.file.type = "text/plain";
            file.label = SAY(wording, "forum.file.ledger");
            file.instead = SAY(wording, "forum.file.no-ledger");
        } else if (!string_equals(file.file.type, "image/png")) {
            continue;
        } else if (letter->is_public) {
            file.instead = drawn != NULL ? markdown_of(arena, *drawn) : "";
        } else if (digest_random(&secret, fault)) {
            file.file.name =
                string_format(arena, "%.*s.png", SECRET_NAME_DIGITS, secret.hex);
        } else {
            return false;
        }
        *ARENA_PUSH(arena, letter->files, letter->file_count) = file;
    }
    return true;
}

static const char *title_of(const struct transaction *transaction,
                            const struct forum_letter *letter,
                            const struct game_row *game, const char *name)
{
    const struct wording *const wording = &transaction->wording;
    const char *const whole = plain_inert(transaction->arena, game->title);
    g_autofree char *title = NULL;
    switch (letter->kind) {
    case THREAD_TOPIC:
    case THREAD_WATCH:
        title =
            g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), LONGEST_TITLE));
        return SAY(wording, "forum.title.topic", "title", title, "game", name);
    case THREAD_SEAT:
        return SAY(wording, "forum.title.seat", "game", name);
    case THREAD_CHALLENGE:
        return SAY(wording,
                   letter->seat >= OLD_ADDRESS ? "members.move.title"
                                               : "forum.title.challenge",
                   "number", say_number(wording, letter->subject));
    default:
        return SAY(wording, "forum.title.member");
    }
}

/* A private letter's id holds its token, which says whose it is. */
static void address_letter(const struct transaction *transaction,
                           const struct envelope *envelope, struct forum_letter *letter)
{
    const struct watcher_row *const watcher = envelope->watcher;
    const char *id = envelope->id;
    struct reply_token token = {.seat = NONE, .stamp = NO_STAMP};
    letter->kind = THREAD_MEMBER;
    if (watcher != NULL) {
        letter->kind = watcher->kind == WATCHER_PERSON ? THREAD_WATCH : THREAD_TOPIC;
        token.game = watcher->game;
        token.turn = envelope->turn + 1;
        /* A post's id begins with its turn's stamp. */
        g_strlcpy(token.stamp, id, sizeof token.stamp);
    } else if (token_find(&id, &token)) {
        letter->kind = token.turn > 0 ? THREAD_SEAT : THREAD_CHALLENGE;
    }
    letter->subject = token.game;
    letter->seat = token.seat;
    letter->turn = letter->kind == THREAD_WATCH ? 0 : token.turn;
    letter->mark =
        mark_of_letter(transaction->arena, letter->turn, token.stamp, envelope->id);
}

bool forum_pack(const struct transaction *transaction, const struct envelope *envelope,
                struct bytes *raw, struct fault *fault)
{
    struct arena *const arena = transaction->arena;
    const struct letter *const from = envelope->letter;
    struct forum_letter letter = {
        .is_public = envelope->watcher != NULL, .text = from->text, .cover = ""};
    struct game_row game = {.name = "", .title = ""};
    address_letter(transaction, envelope, &letter);
    if (letter.kind != THREAD_CHALLENGE) {
        games_load(transaction->store, arena, letter.subject, &game);
    }
    const char *const spare = letter.mark + strlen(letter.mark) - SPARE_NAME_DIGITS;
    const bool is_of_series = letter.subject < 0;
    letter.titles[0] =
        is_of_series ? from->subject : title_of(transaction, &letter, &game, game.name);
    letter.titles[1] = is_of_series
                           ? string_format(arena, "%s %s", from->subject, spare)
                           : title_of(transaction, &letter, &game, spare);
    if (!letter.is_public) {
        /* A fence does not wrap its lines, and the signature overlooks white space. */
        letter.text =
            string_format(arena, "%s%s",
                          from->document != NULL
                              ? write_text_narrow(arena, from->document, PHONE_COLUMNS)
                              : from->text,
                          envelope->proof != NULL ? envelope->proof : "");
        letter.cover = cover_of(arena, from->document);
    }
    if (!add_files(transaction, from, &letter, fault)) {
        return false;
    }
    *raw = forum_letter_pack(arena, &letter);
    return true;
}
