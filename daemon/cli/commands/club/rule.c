#include <stdlib.h>

#include <glib.h>

#include "daemon/cli/transact.h"
#include "daemon/referee/host/rulings.h"
#include "daemon/report/sections/story.h"
#include "daemon/wording/writers.h"
#include "parser/stored/ruling_text.h"
#include "parser/text/decode.h"
#include "parser/text/names.h"
#include "parser/text/quantity.h"
#include "parser/text/scan.h"
#include "parser/text/spelling.h"
#include "rules/engine/resolve.h"

/* A ruling, while its options are being read. */
struct ruling_draft {
    struct arena *arena;
    const struct game *game;
    struct ruling ruling;
    struct fault *fault;
};

/* `noun` is for the fault, which suggests a name or lists them. */
static bool find_named(const struct ruling_draft *draft, enum ref_kind kind,
                       const char *noun, const char *typed, struct ref *ref)
{
    const struct scenario *const scenario = draft->game->board.scenario;
    const char *const key = name_key(draft->arena, typed);
    const char **names = NULL;
    int32_t count = 0;
    for (*ref = ref_to(kind, 0); ruling_name(scenario, *ref) != NULL; ref->index++) {
        const char *const name = ruling_name(scenario, *ref);
        if (string_equals(key, name_key(draft->arena, name))) {
            return true;
        }
        *ARENA_PUSH(draft->arena, names, count) = name;
    }
    *ARENA_PUSH(draft->arena, names, count) = NULL;
    return FAIL(draft->fault, "there is no %s \"%s\"%s", noun, typed,
                spelling_advice(draft->arena, typed, names));
}

static bool read_move(const struct ruling_draft *draft, const char *value,
                      struct change *change)
{
    const int32_t unit = measure_length(draft->game->board.scenario->measure);
    int64_t x = 0;
    int64_t y = 0;
    const char *at = value;
    bool is_place = decimal_scan(&at, &x) && *at == ',';
    at = is_place ? skip_blanks(at + 1) : at;
    is_place = is_place && decimal_scan(&at, &y) && *at == '\0';
    change->at = (struct point){decimal_length(x, unit), decimal_length(y, unit)};
    return is_place ||
           FAIL(draft->fault, "expected a place such as 24,18, not \"%s\"", value);
}

static bool read_stands(const struct ruling_draft *draft, const char *value,
                        struct change *change)
{
    const size_t digits = strspn(value, DIGITS);
    const char *const type = skip_blanks(value + digits);
    guint64 count = 0;
    if (!g_ascii_string_to_unsigned(arena_substring(draft->arena, value, digits), 10, 1,
                                    LIMIT_UNIT_STANDS, &count, NULL)) {
        return FAIL(draft->fault, "expected from 1 to %d stands, not \"%s\"",
                    LIMIT_UNIT_STANDS, value);
    }
    change->count = (int32_t)count;
    return *type == '\0' ||
           is_any(type, (const char *const[]){"stand", "stands", NULL}) ||
           find_named(draft, REF_STAND_TYPE, "type of stand", type, &change->type);
}

static bool read_status(const struct ruling_draft *draft, const char *value,
                        struct change *change)
{
    const char *const key = name_key(draft->arena, value);
    const bool clears = string_starts_with(key, "not");
    change->kind = clears ? CHANGE_CLEAR : CHANGE_SET;
    for (; status_words[change->status] != NULL; change->status++) {
        if (string_equals(key + (clears ? strlen("not") : 0),
                          name_key(draft->arena, status_words[change->status]))) {
            return true;
        }
    }
    return FAIL(draft->fault, "there is no status \"%s\"%s", value,
                spelling_advice(draft->arena, value, status_words));
}

/* What is sealed and told is the difference, since a score may be secret. */
static bool read_score(const struct ruling_draft *draft, const char *value,
                       struct change *change)
{
    gint64 points = 0;
    if (!g_ascii_string_to_signed(value, 10, -LIMIT_RULING_POINTS, LIMIT_RULING_POINTS,
                                  &points, NULL)) {
        return FAIL(draft->fault, "expected points such as 5, +2 or -1, not \"%s\"",
                    value);
    }
    if (is_digit(*value)) {
        /* The changes before it may have taken an objective. */
        const struct ruling so_far = {.changes = draft->ruling.changes,
                                      .change_count = draft->ruling.change_count,
                                      .reason = ""};
        struct ruling_refusal unused;
        points -= game_rule(draft->arena, draft->game, draft->game->board.turn + 1,
                            &so_far, &unused)
                      .game.board.score[change->subject.index];
    }
    change->count = (int32_t)points;
    return (points != 0 && abs(change->count) <= LIMIT_RULING_POINTS) ||
           FAIL(draft->fault, "a score must change, and by at most %d",
                LIMIT_RULING_POINTS);
}

static const struct {
    const char *option;
    const char *shape;
    enum change_kind kind;
    bool (*read)(const struct ruling_draft *, const char *value, struct change *);
} CHANGES[] = {{"move", "UNIT=X,Y", CHANGE_MOVE, read_move},
               {"remove", "UNIT=N", CHANGE_REMOVE, read_stands},
               {"restore", "UNIT=N", CHANGE_RESTORE, read_stands},
               {"status", "UNIT=STATUS", CHANGE_SET, read_status},
               {"score", "SIDE=POINTS", CHANGE_SCORE, read_score}};

static bool find_subject(const struct ruling_draft *draft, const char *name,
                         struct change *change)
{
    const int32_t marker =
        name_marker_index(string_bytes(name_key(draft->arena, name)));
    if (change->kind == CHANGE_MOVE && marker != NONE) {
        change->subject = ref_to(REF_MARKER, marker);
        return true;
    }
    return change->kind == CHANGE_SCORE
               ? find_named(draft, REF_SIDE, "side", name, &change->subject)
               : find_named(draft, REF_UNIT, "unit", name, &change->subject);
}

static bool read_winner(struct ruling_draft *draft, const char *typed)
{
    struct ref side;
    const bool is_side = find_named(draft, REF_SIDE, "side", typed, &side);
    draft->ruling.ends_game = true;
    draft->ruling.winner = is_side ? side.index : NONE;
    return is_side || g_ascii_strcasecmp(typed, "draw") == 0;
}

static bool read_option(const struct invocation *call, struct ruling_draft *draft,
                        struct given_option option)
{
    const char *const typed = decode_utf8(draft->arena, string_bytes(option.value));
    if (string_equals(option.name, "reason")) {
        draft->ruling.reason = typed;
    } else if (string_equals(option.name, "winner")) {
        return read_winner(draft, typed);
    }
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        struct change change = {.kind = CHANGES[i].kind};
        const char *name = NULL;
        const char *value = NULL;
        if (!string_equals(option.name, CHANGES[i].option)) {
            continue;
        }
        if (!argument_pair(call, typed, CHANGES[i].shape, &name, &value,
                           draft->fault) ||
            !find_subject(draft, name, &change) ||
            !CHANGES[i].read(draft, trimmed(draft->arena, value, strlen(value)),
                             &change)) {
            return false;
        }
        *ARENA_PUSH(draft->arena, draft->ruling.changes, draft->ruling.change_count) =
            change;
    }
    return true;
}

/* As the public is told it, since the host may be a player. */
static void show_ruling(struct command_context *context)
{
    const struct wording *const wording = &context->transaction->wording;
    const struct loaded_game *const loaded = context->loaded;
    const struct view view =
        match_view(wording->arena, loaded->match, loaded->game.turn, NONE);
    struct document *const story = document_new(wording->arena);
    story_tell(wording, &view, story);
    command_show_game(context);
    context->output = string_bytes(string_format(wording->arena, "%s\n%s",
                                                 write_text(wording->arena, story),
                                                 context->output.data));
}

static bool work(struct command_context *context, struct fault *fault)
{
    const struct invocation *const call = context->call;
    if (!host_check_ruling(context->loaded, fault)) {
        return false;
    }
    struct ruling_draft draft = {
        .arena = context->transaction->arena,
        .game = &match_latest(context->loaded->match)->resolution.game,
        .fault = fault};
    for (int32_t i = 0; i < call->option_count; i++) {
        if (!read_option(call, &draft, call->options[i])) {
            return FAIL(fault, "--%s: %s", call->options[i].name, fault->message);
        }
    }
    if (!host_rule(context->loaded, draft.ruling, fault)) {
        return false;
    }
    show_ruling(context);
    return true;
}

static int run(const struct invocation *call)
{
    bool has_effect = invocation_option(call, "winner") != NULL;
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        has_effect |= invocation_option(call, CHANGES[i].option) != NULL;
    }
    struct fault fault;
    if (!has_effect || invocation_option(call, "reason") == NULL) {
        fault_set(&fault, "rule needs %s",
                  has_effect
                      ? "a --reason, which both sides are told"
                      : "--move, --remove, --restore, --status, --score or --winner");
        return command_misused(call, &fault);
    }
    return command_transact(call, ACCESS_WRITE, call->arguments[0], work, NULL);
}

const struct command command_rule = {
    .name = "rule",
    .group = GROUP_HOST_ACTIONS,
    .arguments = "GAME",
    .summary = "change the table or the score, or name the winner",
    .description = "Makes the changes in the order given, all or none, and seals them "
                   "in the ledger\n"
                   "as a turn of their own. Each side is told the reason, and the "
                   "changes that it\n"
                   "can see. Orders already sent are checked again, and the clock "
                   "starts afresh.\n",
    .options = {{"reason", "TEXT", "why; it is required, and everyone reads it", false},
                {"move", "UNIT=X,Y", "put a unit, or a marker, there", true},
                {"remove", "UNIT=N", "take off N stands; \"2nd=1 rifles\" says which",
                 true},
                {"restore", "UNIT=N", "bring back N lost stands, likewise", true},
                {"status", "UNIT=STATUS", "such as pinned, dug-in or not-pinned", true},
                {"score", "SIDE=POINTS", "set it, or change it with +2 or -1", true},
                {"winner", "SIDE", "end the game; \"draw\" names neither", false}},
    .run = run,
};
