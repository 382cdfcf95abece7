#include "daemon/referee/host/rulings.h"

#include <glib.h>

#include "daemon/referee/core/notices.h"
#include "daemon/referee/core/token.h"
#include "daemon/referee/host/interludes.h"
#include "daemon/store/history.h"
#include "daemon/wording/words.h"
#include "parser/stored/ruling_text.h"
#include "parser/text/scan.h"
#include "parser/text/spelling.h"
#include "rules/engine/resolve.h"
#include "rules/model/unit.h"

bool host_check_ruling(struct loaded_game *loaded, struct fault *fault)
{
    const struct game_row *const game = &loaded->game;
    if (game_is_over(game)) {
        return FAIL(fault, "%s is over, and its seed and ledger have been given out",
                    game->name);
    }
    /* Or the host could change orders that have been sealed. */
    if (game->sealed != NULL) {
        return FAIL(fault,
                    "turn %d of %s is sealed; rule once it has been cut and rolled",
                    game->turn + 1, game->name);
    }
    return loaded_game_replay(loaded, fault);
}

static const char *on_one_line(struct arena *arena, const char *text)
{
    struct text line = text_new(arena);
    for (const char *at = text + strspn(text, " \t\n"); *at != '\0';) {
        const size_t length = strcspn(at, " \t\n");
        text_add(&line, line.length > 0 ? " " : "");
        text_add_bytes(&line, at, length);
        at += length + strspn(at + length, " \t\n");
    }
    return line.data;
}

static bool has_name(struct arena *arena, const char *text, const char *name)
{
    const char *const folded = spelling_fold(arena, text);
    const char *const wanted = spelling_fold(arena, name);
    for (const char *at = strstr(folded, wanted); at; at = strstr(at + 1, wanted)) {
        if ((at == folded || !g_ascii_isalnum(at[-1])) &&
            !g_ascii_isalnum(at[strlen(wanted)])) {
            return true;
        }
    }
    return false;
}

/* Everyone reads the reason, and it is natural to name in it the unit ruled on. */
static bool keeps_secrets(const struct loaded_game *loaded, const struct ruling *ruling,
                          struct fault *fault)
{
    const struct board *const board = match_board(loaded->match);
    for (int32_t i = 0; i < ruling->change_count && !ruling->ends_game; i++) {
        const struct ref subject = ruling->changes[i].subject;
        if (subject.kind != REF_UNIT ||
            (board->fog == NULL && !unit_hidden(board, subject.index))) {
            continue;
        }
        const char *const name =
            profile_listed_name(board->units[subject.index].profile);
        if (has_name(loaded->transaction->arena, ruling->reason, name)) {
            return FAIL(fault,
                        "both sides will read the reason, and \"%s\" is a secret from "
                        "one; leave the name out",
                        name);
        }
    }
    return true;
}

static bool can_be_made(const struct loaded_game *loaded, const struct ruling *ruling,
                        struct fault *fault)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const struct game *const game = &match_latest(loaded->match)->resolution.game;
    struct ruling_refusal refusal;
    game_rule(wording->arena, game, loaded->game.turn + 1, ruling, &refusal);
    return refusal.cause == NULL ||
           FAIL(fault, "cannot %s: %s",
                change_write(wording->arena, game->board.scenario,
                             &ruling->changes[refusal.change]),
                refusal.place.reason == REASON_NONE
                    ? refusal.cause
                    : say_reason(wording, &game->board, &refusal.place));
}

bool host_rule(struct loaded_game *loaded, struct ruling ruling, struct fault *fault)
{
    struct arena *const arena = loaded->transaction->arena;
    ruling.reason = tokens_blot(arena, on_one_line(arena, ruling.reason));
    if (*ruling.reason == '\0' || strlen(ruling.reason) > LIMIT_REASON_BYTES) {
        return FAIL(fault, "the reason must have from 1 to %d bytes",
                    LIMIT_REASON_BYTES);
    }
    if (ruling.change_count > LIMIT_RULING_CHANGES) {
        return FAIL(fault, "a ruling makes at most %d changes", LIMIT_RULING_CHANGES);
    }
    return keeps_secrets(loaded, &ruling, fault) &&
           can_be_made(loaded, &ruling, fault) &&
           interlude_play(loaded, &ruling, fault);
}

bool host_announce(struct loaded_game *loaded, const char *text, struct fault *fault)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (strlen(text) > LIMIT_ANNOUNCEMENT_BYTES) {
        return FAIL(fault, "an announcement has at most %d KiB",
                    LIMIT_ANNOUNCEMENT_BYTES / 1024);
    }
    struct document *const more = document_new(wording->arena);
    struct text paragraph = text_new(wording->arena);
    const char *spoken = NULL;
    for (struct bytes rest = string_bytes(tokens_blot(wording->arena, text));
         rest.length > 0;) {
        const struct bytes line = take_line(&rest);
        const char *const words = trimmed(wording->arena, line.data, line.length);
        text_addf(&paragraph, "%s ", words);
        if (*words == '\0' || rest.length == 0) {
            const char *const whole = on_one_line(wording->arena, paragraph.data);
            if (*whole != '\0') {
                document_add(more, BLOCK_PARAGRAPH, whole);
                spoken = words_joined(wording, spoken, "\n", whole);
            }
            text_truncate(&paragraph, 0);
        }
    }
    if (more->block_count == 0) {
        return FAIL(fault, "there is nothing to announce: the text is empty");
    }
    history_add_chat(
        loaded->transaction->store, loaded->game.id, loaded->game.turn + 1,
        (struct chat_row){.seat = NONE, .audience = EVERY_SEAT, .text = spoken},
        (struct chat_limit){INT32_MAX, INT32_MAX});
    notify_seats(loaded, EVERY_SEAT,
                 &(struct news){.topic = SAY(wording, "announcement.topic"),
                                .text = SAY(wording, "announcement"),
                                .more = more});
    return true;
}
