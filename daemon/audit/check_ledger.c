/* The ledger against itself: turn by turn, so that the first difference is named. */
#include "daemon/audit/audit.h"
#include "daemon/match/cut_turns.h"

#include <string.h>
#include <glib.h>

/* The reader has checked the form. */
static struct digest digest_from(const char *hex)
{
    struct digest digest = {0};
    digest_read(hex, &digest);
    return digest;
}

static struct digest stamp_before(const struct ledger *ledger, int32_t turn)
{
    return digest_from(turn == 0 ? ledger->commitment : ledger->turns[turn - 1].stamp);
}

static bool check_chains(struct audit *audit, int32_t number)
{
    const struct ledger *const ledger = audit->ledger;
    const struct ledger_turn *const turn = &ledger->turns[number];
    const char *const named = say_number(audit->wording, number);
    if (turn->number != number) {
        return AUDIT_FAIL(audit, "audit.turn-misplaced", "turn", named, "found",
                          say_number(audit->wording, turn->number));
    }
    const struct digest hashed = digest_of(string_bytes(turn->key));
    if (number == 0 ? !string_equals(turn->key, ledger->commitment)
                    : !string_equals(hashed.hex, ledger->turns[number - 1].key)) {
        return AUDIT_FAIL(audit, "audit.wrong-key", "turn", named);
    }
    if (*turn->salt != '\0' && (ledger->host_plays == NULL || number == 0)) {
        return AUDIT_FAIL(audit, "audit.salted", "turn", named);
    }
    const struct digest previous = stamp_before(ledger, number);
    const struct digest seal = digest_from(turn->seal);
    const struct digest stamp =
        stamp_after(audit->wording->arena, &previous, &seal, turn->salt);
    return string_equals(stamp.hex, turn->stamp) ||
           AUDIT_FAIL(audit, "audit.wrong-stamp", "turn", named);
}

static const char *roll_place(const struct audit *audit, int32_t turn,
                              enum stream stream, int32_t index)
{
    return SAY(audit->wording,
               stream == STREAM_OPEN ? "audit.open-roll" : "audit.secret-roll", "turn",
               say_number(audit->wording, turn), "roll",
               say_number(audit->wording, index + 1));
}

static const char *roll_use(const struct audit *audit, const struct ledger_roll *roll)
{
    struct text use = text_new(audit->wording->arena);
    text_addf(&use, "%s, d%d", roll->purpose, roll->sides);
    const char *const particulars[] = {roll->unit, roll->side, hope_name(roll->hope)};
    for (size_t i = 0; i < COUNT_OF(particulars); i++) {
        if (particulars[i] != NULL) {
            text_addf(&use, ", %s", particulars[i]);
        }
    }
    if (roll->need != 0) {
        text_addf(&use, " %d", roll->need);
    }
    return use.data;
}

static bool same_use(const struct ledger_roll *a, const struct ledger_roll *b)
{
    return string_equals(a->purpose, b->purpose) && a->sides == b->sides &&
           g_strcmp0(a->unit, b->unit) == 0 && g_strcmp0(a->side, b->side) == 0 &&
           a->hope == b->hope && a->need == b->need;
}

static bool compare_rolls(struct audit *audit, int32_t turn, enum stream stream,
                          struct ledger_rolls truth)
{
    const struct wording *const wording = audit->wording;
    const struct ledger_rolls given = audit->ledger->turns[turn].rolls[stream];
    for (int32_t i = 0; i < given.count || i < truth.count; i++) {
        if (i >= truth.count || (i < given.count && given.items[i].number <= i)) {
            return AUDIT_FAIL(audit, "audit.roll-added", "place",
                              roll_place(audit, turn, stream, i));
        }
        if (i >= given.count || given.items[i].number > i + 1) {
            return AUDIT_FAIL(audit, "audit.roll-dropped", "place",
                              roll_place(audit, turn, stream, i));
        }
        if (!same_use(&given.items[i], &truth.items[i])) {
            return AUDIT_FAIL(audit, "audit.wrong-purpose", "place",
                              roll_place(audit, turn, stream, i), "found",
                              roll_use(audit, &given.items[i]), "truth",
                              roll_use(audit, &truth.items[i]));
        }
        if (given.items[i].value != truth.items[i].value) {
            return AUDIT_FAIL(audit, "audit.wrong-roll", "place",
                              roll_place(audit, turn, stream, i), "found",
                              say_number(wording, given.items[i].value), "truth",
                              say_number(wording, truth.items[i].value));
        }
    }
    audit->roll_counts[stream] += given.count;
    return true;
}

/* With no replay, the ledger's word must be taken for which dice were rolled. */
static bool check_open_dice(struct audit *audit, int32_t number)
{
    const struct ledger_turn *const turn = &audit->ledger->turns[number];
    struct ledger_rolls truth = turn->rolls[STREAM_OPEN];
    truth.items = arena_copy(audit->wording->arena, truth.items, (size_t)truth.count,
                             sizeof *truth.items);
    const struct turn_hashes hashes = {.key = digest_from(turn->key),
                                       .stamp = digest_from(turn->stamp)};
    struct roller roller = roller_open(&hashes, NULL);
    for (int32_t i = 0; i < truth.count; i++) {
        truth.items[i].value =
            roller_roll(&roller, STREAM_OPEN, i + 1, truth.items[i].sides);
    }
    roller_close(&roller);
    return compare_rolls(audit, number, STREAM_OPEN, truth);
}

static bool is_sealed_in_turn_0(const struct audit *audit, const char *label,
                                struct source source)
{
    const struct digest hash = digest_of(string_bytes(source.text));
    return strstr(audit->ledger->turns[0].orders,
                  string_format(audit->wording->arena, "\n%s %s\n", label, hash.hex)) !=
           NULL;
}

static bool names_agree(const struct ledger *ledger, const struct scenario *scenario)
{
    bool agree = ledger->seat_count == scenario->seat_count;
    for (int32_t seat = 0; agree && seat < ledger->seat_count; seat++) {
        agree = string_equals(ledger->seats[seat], scenario->seats[seat].name);
    }
    for (int32_t side = 0; agree && side < SIDE_COUNT; side++) {
        agree = string_equals(ledger->sides[side], scenario->sides[side].name);
    }
    return agree;
}

static bool begin_replay(struct audit *audit)
{
    const struct ledger *const ledger = audit->ledger;
    if (!is_sealed_in_turn_0(audit, "scenario", ledger->sources.scenario)) {
        return AUDIT_FAIL(audit, "audit.wrong-scenario");
    }
    if (!is_sealed_in_turn_0(audit, "rulebook", ledger->sources.rulebook)) {
        return AUDIT_FAIL(audit, "audit.wrong-rulebook");
    }
    const struct match_terms terms = {.name = ledger->game,
                                      .seed = digest_from(ledger->seed),
                                      .seed_chosen = ledger->seed_chosen,
                                      .host_plays = ledger->host_plays,
                                      .sources = ledger->sources};
    struct fault fault;
    audit->match = match_begin(audit->wording->arena, &terms, &fault);
    if (audit->match == NULL) {
        return AUDIT_FAIL(audit, "audit.no-replay", "turn", "0", "cause",
                          fault.message);
    }
    return (string_equals(audit->match->turns[0].orders, ledger->turns[0].orders) &&
            names_agree(ledger, audit->match->scenario)) ||
           AUDIT_FAIL(audit, "audit.wrong-founding");
}

static bool replay_turn(struct audit *audit, const struct key_chain *keys,
                        int32_t number)
{
    struct arena *const arena = audit->wording->arena;
    const struct ledger_turn *const turn = &audit->ledger->turns[number];
    const char *const named = say_number(audit->wording, number);
    const struct digest secret = chain_secret(keys, number);
    const struct digest seal = chain_seal(arena, &secret, turn->orders);
    if (!string_equals(seal.hex, turn->seal)) {
        return AUDIT_FAIL(audit, "audit.wrong-orders", "turn", named);
    }
    struct fault fault;
    if (number == 0 && !begin_replay(audit)) {
        return false;
    }
    if (number > 0 && !match_play_cut(audit->match, turn->orders, turn->salt, &fault)) {
        return AUDIT_FAIL(audit, "audit.no-replay", "turn", named, "cause",
                          fault.message);
    }
    if (*turn->salt != '\0' && !match_is_for_cutting(audit->match, number)) {
        return AUDIT_FAIL(audit, "audit.salted", "turn", named);
    }
    const struct ledger_turn truth = ledger_turn_of(arena, audit->match, number);
    if (g_strcmp0(truth.kind, turn->kind) != 0) {
        return AUDIT_FAIL(audit, "replay.fault.ruling", "turn", named);
    }
    return compare_rolls(audit, number, STREAM_OPEN, truth.rolls[STREAM_OPEN]) &&
           compare_rolls(audit, number, STREAM_SECRET, truth.rolls[STREAM_SECRET]);
}

static const char *result_words(const struct audit *audit,
                                const struct ledger_result *result)
{
    return string_format(audit->wording->arena, "%s, %s, %d-%d",
                         result->winner != NULL ? result->winner : "-", result->ending,
                         result->score[0], result->score[1]);
}

static bool check_result(struct audit *audit)
{
    const char *const last = say_number(audit->wording, audit->ledger->turn_count - 1);
    if (match_board(audit->match)->phase != PHASE_OVER) {
        return AUDIT_FAIL(audit, "audit.cut-short", "turn", last);
    }
    const struct ledger_result truth = ledger_result_of(audit->match);
    const struct ledger_result *const given = &audit->ledger->result;
    return (g_strcmp0(given->winner, truth.winner) == 0 &&
            string_equals(given->ending, truth.ending) &&
            given->score[0] == truth.score[0] && given->score[1] == truth.score[1]) ||
           AUDIT_FAIL(audit, "audit.wrong-result", "turn", last, "found",
                      result_words(audit, given), "truth", result_words(audit, &truth));
}

bool audit_ledger(struct audit *audit)
{
    const struct ledger *const ledger = audit->ledger;
    const struct key_chain *keys = NULL;
    if (ledger->seed != NULL) {
        const struct digest seed = digest_from(ledger->seed);
        keys = chain_new(audit->wording->arena, &seed);
        if (!string_equals(keys->keys[0].hex, ledger->commitment)) {
            return AUDIT_FAIL(audit, "audit.wrong-seed");
        }
    }
    for (int32_t number = 0; number < ledger->turn_count; number++) {
        if (!check_chains(audit, number) ||
            !(keys == NULL ? check_open_dice(audit, number)
                           : replay_turn(audit, keys, number))) {
            return false;
        }
    }
    return keys == NULL || check_result(audit);
}
