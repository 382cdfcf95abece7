#include "daemon/match/match.h"

#include "daemon/match/fingerprint.h"
#include "parser/stored/canonical.h"
#include "parser/stored/ruling_text.h"
#include "rules/engine/resolve.h"

static void add_hash(struct text *text, const char *label, struct source source)
{
    const struct digest hash = digest_of(string_bytes(source.text));
    text_addf(text, "%s %s\n", label, hash.hex);
}

/* Turn 0 has no orders, so it seals what the game is instead. */
static const char *founding_text(const struct match *match)
{
    const struct match_terms *const terms = &match->terms;
    const struct scenario *const scenario = match->scenario;
    struct text text = text_new(match->arena);
    text_addf(&text, "game %s\nrevision %d\nseed %s\n", terms->name, scenario->revision,
              terms->seed_chosen ? "chosen" : "random");
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        text_addf(&text, "seat %s\n", scenario->seats[seat].name);
    }
    if (terms->host_plays != NULL) {
        text_addf(&text, "host-plays %s\n", terms->host_plays);
    }
    add_hash(&text, "scenario", terms->sources.scenario);
    add_hash(&text, "rulebook", terms->sources.rulebook);
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        for (int32_t i = 0; i < terms->sources.army_count; i++) {
            const struct army *const army = &terms->sources.armies[i];
            if (scenario_seat_named(match->arena, scenario, army->seat) == seat) {
                add_hash(
                    &text,
                    string_format(match->arena, "army %s", scenario->seats[seat].name),
                    army->list);
            }
        }
    }
    if (terms->sources.campaign != NULL) {
        add_hash(&text, "campaign", (struct source){.text = terms->sources.campaign});
    }
    return text.data;
}

static struct resolution resolve(const struct match *match,
                                 const struct turn_orders *orders,
                                 const struct ruling *ruling, const struct dice *dice)
{
    if (orders != NULL) {
        return game_resolve(match->arena, &match_latest(match)->resolution.game, orders,
                            dice);
    }
    if (ruling == NULL) {
        return game_create(match->arena, match->scenario, dice);
    }
    const int32_t next =
        ruling->taken_back != 0 ? ruling->taken_back : match->turn_count;
    struct ruling_refusal refusal;
    return game_rule(match->arena, &match->turns[next - 1].resolution.game,
                     match->turn_count, ruling, &refusal);
}

/* A turn has `orders` or a `ruling`, but turn 0 has neither. */
static bool add_turn(struct match *match, const char *text, const char *salt,
                     const struct turn_orders *orders, const struct ruling *ruling,
                     struct fault *fault)
{
    const int32_t number = match->turn_count;
    if (number > match->keys->last_turn) {
        match->keys = chain_new(match->arena, &match->terms.seed);
    }
    const struct digest *const previous_stamp =
        number == 0 ? &match->keys->keys[0] : &match_latest(match)->hashes.stamp;
    const struct digest secret = chain_secret(match->keys, number);
    struct played_turn turn = {
        .orders = arena_string(match->arena, text),
        .given = orders != NULL ? orders->orders : (struct order_list){0},
        .salt = arena_string(match->arena, salt),
        .ruling = ruling,
        .hashes = chain_hashes(match->arena, &match->keys->keys[number], &secret,
                               previous_stamp, text, salt),
    };
    struct roller roller = roller_open(&turn.hashes, &secret);
    const struct dice dice = roller_as_dice(&roller);
    turn.resolution = resolve(match, orders, ruling, &dice);
    roller_close(&roller);
    if (turn.resolution.fault != NULL) {
        return FAIL(fault, "turn %d cannot be resolved: %s", number,
                    turn.resolution.fault);
    }
    *ARENA_PUSH(match->arena, match->turns, match->turn_count) = turn;
    return true;
}

struct match *match_begin_with(struct arena *arena, const struct match_terms *terms,
                               const struct scenario *scenario, struct key_chain *keys,
                               struct fault *fault)
{
    struct match *const match = ARENA_NEW(arena, struct match);
    *match = (struct match){
        .arena = arena, .terms = *terms, .scenario = scenario, .keys = keys};
    return add_turn(match, founding_text(match), "", NULL, NULL, fault) ? match : NULL;
}

struct match *match_begin(struct arena *arena, const struct match_terms *terms,
                          struct fault *fault)
{
    const struct scenario *const scenario =
        scenario_read(arena, &terms->sources, fault);
    return scenario == NULL ? NULL
                            : match_begin_with(arena, terms, scenario,
                                               chain_new(arena, &terms->seed), fault);
}

static bool add_ruling(struct match *match, const char *text, const char *salt,
                       struct fault *fault)
{
    struct ruling *const ruling = ARENA_NEW(match->arena, struct ruling);
    if (!ruling_read(match->arena, match->scenario, text, ruling, fault)) {
        return false;
    }
    if (match->turn_count == LIMIT_TURNS && !ruling->ends_game) {
        return FAIL(fault, "turn %d must end the game", LIMIT_TURNS);
    }
    bool can_be = ruling->taken_back < match->turn_count;
    for (int32_t turn = ruling->taken_back; turn > 0 && turn < match->turn_count;
         turn++) {
        can_be = can_be && match->turns[turn].ruling == NULL;
    }
    return can_be ? add_turn(match, text, salt, NULL, ruling, fault)
                  : FAIL(fault, "turn %d cannot be taken back", ruling->taken_back);
}

bool match_play(struct match *match, const char *orders, struct fault *fault)
{
    return match_play_cut(match, orders, "", fault);
}

bool match_play_cut(struct match *match, const char *orders, const char *salt,
                    struct fault *fault)
{
    if (match_board(match)->phase == PHASE_OVER || match->turn_count > LIMIT_TURNS) {
        return FAIL(fault, "the game ended with turn %d", match->turn_count - 1);
    }
    if (string_starts_with(orders, RULING_MARK)) {
        return add_ruling(match, orders, salt, fault);
    }
    struct turn_orders read;
    if (!canonical_read(match->arena, match->scenario, orders, &read, fault)) {
        return FAIL(fault, "the orders of turn %d cannot be read: %s",
                    match->turn_count, fault->message);
    }
    return add_turn(match, orders, salt, &read, NULL, fault);
}

struct digest match_seal(const struct match *match, const char *orders)
{
    const struct digest secret = chain_secret(match->keys, match->turn_count);
    return chain_seal(match->arena, &secret, orders);
}

bool match_host_moves_after(const struct match *match, int32_t turn)
{
    const char *const name = match->terms.host_plays;
    const int32_t seat =
        name == NULL ? NONE : scenario_seat_named(match->arena, match->scenario, name);
    return seat != NONE && match->scenario->seats[seat].side ==
                               match->turns[turn].resolution.game.board.to_move;
}

const struct played_turn *match_latest(const struct match *match)
{
    return &match->turns[match->turn_count - 1];
}

const struct board *match_board(const struct match *match)
{
    return &match_latest(match)->resolution.game.board;
}

struct view match_view(struct arena *arena, const struct match *match, int32_t turn,
                       int32_t seat)
{
    return view_for(arena, &match->turns[turn].resolution, seat);
}

struct digest match_fingerprint(const struct match *match, int32_t turn)
{
    const struct resolution *const resolution = &match->turns[turn].resolution;
    return fingerprint_of(&resolution->game, resolution->rolls, STREAM_COUNT);
}
