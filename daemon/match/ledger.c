#include "daemon/match/ledger.h"

#include <stdlib.h>

#include <jansson.h>

static struct ledger_rolls rolls_of(struct arena *arena, const struct board *board,
                                    struct roll_list rolls)
{
    struct ledger_roll *const items =
        ARENA_ARRAY(arena, struct ledger_roll, rolls.count);
    for (int32_t i = 0; i < rolls.count; i++) {
        const struct roll *const roll = &rolls.items[i];
        const bool has_need = roll->hope == HOPE_AT_LEAST || roll->hope == HOPE_AT_MOST;
        items[i] = (struct ledger_roll){
            .number = roll->number,
            .sides = roll->sides,
            .value = roll->value,
            .purpose = purpose_name(roll->purpose),
            .unit = board_name_of(arena, board, roll->unit),
            .side = roll->side == NONE ? NULL : board->scenario->sides[roll->side].name,
            .hope = roll->hope,
            .need = has_need ? roll->need : 0,
        };
    }
    return (struct ledger_rolls){items, rolls.count};
}

static const char *kind_of(const struct ruling *ruling)
{
    if (ruling == NULL) {
        return NULL;
    }
    return ruling->taken_back != 0 ? "take-back" : "ruling";
}

static int32_t format_of(const struct match *match)
{
    bool is_plain =
        match->terms.host_plays == NULL && match->terms.sources.campaign == NULL;
    for (int32_t turn = 0; turn < match->turn_count; turn++) {
        is_plain &= match->turns[turn].ruling == NULL;
    }
    return is_plain ? LEDGER_FORMAT : LEDGER_FORMAT_CLUB;
}

struct ledger_turn ledger_turn_of(struct arena *arena, const struct match *match,
                                  int32_t turn)
{
    const struct played_turn *const played = &match->turns[turn];
    struct ledger_turn entry = {
        .number = turn,
        .kind = kind_of(played->ruling),
        .key = played->hashes.key.hex,
        .seal = played->hashes.seal.hex,
        .salt = played->salt,
        .stamp = played->hashes.stamp.hex,
        .orders = played->orders,
    };
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        entry.rolls[stream] = rolls_of(arena, &played->resolution.game.board,
                                       played->resolution.rolls[stream]);
    }
    return entry;
}

/* While a double-blind game runs, its rolls are as the public was told of them. */
static struct ledger_turn turn_so_far(struct arena *arena, const struct match *match,
                                      int32_t turn)
{
    struct ledger_turn entry = ledger_turn_of(arena, match, turn);
    if (match->scenario->double_blind && match_board(match)->phase != PHASE_OVER) {
        const struct view view = match_view(arena, match, turn, NONE);
        entry.rolls[STREAM_OPEN] = rolls_of(arena, &view.game.board, view.rolls);
    }
    return entry;
}

struct ledger_result ledger_result_of(const struct match *match)
{
    const struct board *const board = match_board(match);
    return (struct ledger_result){
        .winner =
            board->winner == NONE ? NULL : match->scenario->sides[board->winner].name,
        .ending = board->ending == REASON_NONE ? "" : reason_name(board->ending),
        .score = {board->score[0], board->score[1]},
    };
}

/* The layout is our own, one roll to a line, so that people can read and compare
 * ledgers. jansson still writes every value, and this takes it over. */
static void add_value(struct text *text, json_t *value)
{
    char *const written = allocated(json_dumps(value, JSON_ENCODE_ANY));
    text_add(text, written);
    free(written);
    json_decref(value);
}

static void add_member(struct text *text, const char *indent, const char *name,
                       json_t *value)
{
    text_addf(text, "%s\"%s\": ", indent, name);
    add_value(text, value);
    text_add(text, ",\n");
}

static void add_rolls(struct text *text, const char *name, struct ledger_rolls rolls)
{
    text_addf(text, "      \"%s\": [", name);
    for (int32_t i = 0; i < rolls.count; i++) {
        const struct ledger_roll *const roll = &rolls.items[i];
        const bool has_need = roll->hope == HOPE_AT_LEAST || roll->hope == HOPE_AT_MOST;
        text_add(text, i == 0 ? "\n        " : ",\n        ");
        add_value(text, json_pack("{si si si ss ss* ss* ss* so*}", "n", roll->number,
                                  "sides", roll->sides, "value", roll->value, "for",
                                  roll->purpose, "unit", roll->unit, "side", roll->side,
                                  "hope", hope_name(roll->hope), "need",
                                  has_need ? json_integer(roll->need) : NULL));
    }
    text_add(text, rolls.count == 0 ? "]" : "\n      ]");
}

static void add_turn(struct text *text, const struct ledger_turn *turn, bool over)
{
    static const char indent[] = "      ";
    text_add(text, "    {\n");
    add_member(text, indent, "turn", json_integer(turn->number));
    if (turn->kind != NULL) {
        add_member(text, indent, "kind", json_string(turn->kind));
    }
    add_member(text, indent, "key", json_string(turn->key));
    add_member(text, indent, "seal", json_string(turn->seal));
    add_member(text, indent, "salt", json_string(turn->salt));
    add_member(text, indent, "stamp", json_string(turn->stamp));
    if (over) {
        add_member(text, indent, "orders", json_string(turn->orders));
    }
    add_rolls(text, "rolls", turn->rolls[STREAM_OPEN]);
    if (over) {
        text_add(text, ",\n");
        add_rolls(text, "secret_rolls", turn->rolls[STREAM_SECRET]);
    }
    text_add(text, "\n    }");
}

static json_t *seats_json(const struct scenario *scenario)
{
    json_t *const seats = json_array();
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        json_array_append_new(seats, json_string(scenario->seats[seat].name));
    }
    return seats;
}

static json_t *acts_json(const struct match *match, const struct ledger_notes *notes)
{
    json_t *const acts = json_array();
    for (int32_t i = 0; i < notes->act_count; i++) {
        const struct host_act *const act = &notes->acts[i];
        /* That a seat has orders pending is its own side's business. */
        if (act->turn < match->turn_count || !string_equals(act->what, "orders")) {
            json_array_append_new(acts,
                                  json_pack("{si ss ss*}", "turn", act->turn, "what",
                                            act->what, "seat", act->seat));
        }
    }
    return acts;
}

static void add_disclosures(struct text *text, const struct match *match)
{
    const struct sources *const sources = &match->terms.sources;
    const struct side *const sides = match->scenario->sides;
    const struct ledger_result result = ledger_result_of(match);
    json_t *const armies = json_array();
    for (int32_t i = 0; i < sources->army_count; i++) {
        json_array_append_new(armies,
                              json_pack("{ss ss}", "seat", sources->armies[i].seat,
                                        "list", sources->armies[i].list.text));
    }
    add_member(text, "  ", "seed", json_string(match->terms.seed.hex));
    add_member(text, "  ", "scenario", json_string(sources->scenario.text));
    add_member(text, "  ", "rulebook", json_string(sources->rulebook.text));
    add_member(text, "  ", "armies", armies);
    if (sources->campaign != NULL) {
        add_member(text, "  ", "campaign", json_string(sources->campaign));
    }
    add_member(text, "  ", "result",
               json_pack("{ss? ss s{si si}}", "winner", result.winner, "ending",
                         result.ending, "score", sides[0].name, result.score[0],
                         sides[1].name, result.score[1]));
}

const char *ledger_write(struct arena *arena, const struct match *match,
                         const struct ledger_notes *notes)
{
    const bool over = match_board(match)->phase == PHASE_OVER;
    const struct side *const sides = match->scenario->sides;
    struct text text = text_new(arena);
    text_add(&text, "{\n");
    add_member(&text, "  ", "format", json_integer(format_of(match)));
    add_member(&text, "  ", "game", json_string(match->terms.name));
    add_member(&text, "  ", "revision", json_integer(match->scenario->revision));
    add_member(&text, "  ", "commitment", json_string(match->keys->keys[0].hex));
    add_member(&text, "  ", "signing_key", json_pack("s?", notes->signing_key));
    add_member(&text, "  ", "seed_chosen", json_boolean(match->terms.seed_chosen));
    if (match->terms.host_plays != NULL) {
        add_member(&text, "  ", "host_plays", json_string(match->terms.host_plays));
    }
    add_member(&text, "  ", "sides", json_pack("[ss]", sides[0].name, sides[1].name));
    add_member(&text, "  ", "seats", seats_json(match->scenario));
    add_member(&text, "  ", "host_acts", acts_json(match, notes));
    if (over) {
        add_disclosures(&text, match);
    }
    text_add(&text, "  \"turns\": [\n");
    for (int32_t turn = 0; turn < match->turn_count; turn++) {
        const struct ledger_turn entry = turn_so_far(arena, match, turn);
        add_turn(&text, &entry, over);
        text_add(&text, turn + 1 < match->turn_count ? ",\n" : "\n");
    }
    text_add(&text, "  ]\n}\n");
    return text.data;
}
