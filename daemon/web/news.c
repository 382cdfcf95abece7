#include "daemon/web/news.h"

#include <inttypes.h>

#include "daemon/referee/core/take_back.h"
#include "daemon/report/json/json.h"
#include "daemon/store/history.h"

enum { MOST_TALK = 200 };

const char *news_version(const struct loaded_game *loaded, int32_t seat)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct game_row *const game = &loaded->game;
    struct text known = text_new(transaction->arena);
    text_addf(&known, "%s %d %" PRId64 " %" PRId64 "\n", game->stamp, game->state,
              game->deadline,
              history_count_chat(transaction->store, game->id, game->turn + 1,
                                 seat == NONE ? 0 : seat_bit(seat)));
    if (seat != NONE && game->take_back != TAKE_BACK_NONE) {
        text_addf(&known, "take-back %d\n", game->take_back);
    }
    if (game->sealed != NULL) {
        text_addf(&known, "sealed %" PRIu32 "\n", loaded_game_awaited(loaded));
    }
    for (int32_t i = 0; seat != NONE && i < loaded->seats.count; i++) {
        const struct seat_row *const mate = &loaded->seats.items[i];
        if (mate->side == loaded->seats.items[seat].side) {
            text_addf(&known, "%d %d %d\n%s", mate->ready, mate->delegate,
                      mate->resignation == RESIGNATION_MADE, mate->orders);
        }
    }
    const struct digest digest = digest_of(text_bytes(&known));
    return arena_substring(transaction->arena, digest.hex, VERSION_DIGITS);
}

static json_t *talk_json(const struct loaded_game *loaded, int32_t seat)
{
    struct arena *const arena = loaded->transaction->arena;
    int32_t count = 0;
    const struct said *const lines =
        history_latest_chat(loaded->transaction->store, arena, loaded->game.id,
                            seat == NONE ? 0 : seat_bit(seat), MOST_TALK, &count);
    json_t *const talk = json_array();
    for (int32_t i = 0; i < count; i++) {
        const struct chat_row *const line = &lines[i].line;
        const bool is_host = line->seat == NONE;
        json_array_append_new(
            talk,
            json_pack("{si so so sb}", "turn", lines[i].turn, "seat",
                      words_json(arena, is_host ? SAY(&loaded->transaction->wording,
                                                      "announcement.speaker")
                                                : loaded->seats.items[line->seat].name),
                      "text", words_json(arena, line->text), "private",
                      !is_host && line->audience != 0));
    }
    return talk;
}

static json_t *take_back_json(const struct loaded_game *loaded, int32_t seat)
{
    return json_pack(
        "{so sb so}", "request",
        words_json(loaded->transaction->arena, take_back_standing(loaded, seat)),
        "to_answer", take_back_awaits(loaded, seat), "can_ask",
        json_boolean(take_back_can_ask(loaded, seat)));
}

void news_add(const struct loaded_game *loaded, int32_t seat, json_t *table)
{
    static const char *const states[] = {[GAME_RUNNING] = "running",
                                         [GAME_PAUSED] = "paused",
                                         [GAME_FINISHED] = "over",
                                         [GAME_CALLED_OFF] = "over"};
    member_set(table, "next_turn", json_integer(loaded->game.turn + 1));
    member_set(table, "version", json_string(news_version(loaded, seat)));
    member_set(table, "state", json_string(states[loaded->game.state]));
    member_set(table, "take_back", take_back_json(loaded, seat));
    member_set(table, "talk", talk_json(loaded, seat));
}
