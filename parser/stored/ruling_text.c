#include "parser/stored/ruling_text.h"

#include <glib.h>

#include "parser/stored/canonical.h"
#include "parser/text/quantity.h"

static const char *const VERBS[CHANGE_KIND_COUNT] = {
    [CHANGE_MOVE] = "move ", [CHANGE_REMOVE] = "remove ", [CHANGE_RESTORE] = "restore ",
    [CHANGE_SET] = "set ",   [CHANGE_CLEAR] = "clear ",   [CHANGE_SCORE] = "score "};

const char *ruling_name(const struct scenario *scenario, struct ref ref)
{
    if (ref.kind == REF_UNIT) {
        return ref.index < scenario->unit_count ? scenario->units[ref.index].name
                                                : NULL;
    }
    if (ref.kind == REF_SIDE) {
        return ref.index < SIDE_COUNT ? scenario->sides[ref.index].name : NULL;
    }
    return ref.index < scenario->rulebook.type_count
               ? scenario->rulebook.types[ref.index].name
               : NULL;
}

const char *change_write(struct arena *arena, const struct scenario *scenario,
                         const struct change *change)
{
    struct text text = text_new(arena);
    text_add(&text, VERBS[change->kind]);
    if (change->subject.kind == REF_MARKER) {
        text_addf(&text, "M%d ", change->subject.index + 1);
    } else {
        text_addf(&text, "\"%s\" ", ruling_name(scenario, change->subject));
    }
    if (change->kind == CHANGE_MOVE) {
        text_addf(&text, "to %s,%s",
                  canonical_length(arena, scenario->measure, change->at.x),
                  canonical_length(arena, scenario->measure, change->at.y));
    } else if (change->kind == CHANGE_SET || change->kind == CHANGE_CLEAR) {
        text_add(&text, status_words[change->status]);
    } else {
        text_addf(&text, "%d", change->count);
    }
    if (change->type.kind != REF_NOTHING) {
        text_addf(&text, " \"%s\"", ruling_name(scenario, change->type));
    }
    return text.data;
}

const char *ruling_write(struct arena *arena, const struct scenario *scenario,
                         const struct ruling *ruling)
{
    if (ruling->taken_back != 0) {
        return string_format(arena, RULING_MARK "take back %d\n", ruling->taken_back);
    }
    struct text text = text_new(arena);
    for (int32_t i = 0; i < ruling->change_count; i++) {
        text_addf(&text, RULING_MARK "%s\n",
                  change_write(arena, scenario, &ruling->changes[i]));
    }
    if (ruling->ends_game && ruling->winner == NONE) {
        text_add(&text, RULING_MARK "draw\n");
    } else if (ruling->ends_game) {
        text_addf(&text, RULING_MARK "winner \"%s\"\n",
                  scenario->sides[ruling->winner].name);
    }
    text_addf(&text, RULING_MARK "because %s\n", ruling->reason);
    return text.data;
}

struct scanner {
    const struct scenario *scenario;
    const char *at;
};

static bool skip(struct scanner *scanner, const char *literal)
{
    const bool is_there = string_starts_with(scanner->at, literal);
    scanner->at += is_there ? strlen(literal) : 0;
    return is_there;
}

static bool read_count(struct scanner *scanner, int32_t most, int32_t *count)
{
    int64_t decimal = 0;
    if (!decimal_scan(&scanner->at, &decimal) || decimal / DECIMAL_ONE > most) {
        return false;
    }
    *count = (int32_t)(decimal / DECIMAL_ONE);
    return *count > 0;
}

static bool read_name(struct scanner *scanner, enum ref_kind kind, struct ref *ref)
{
    for (*ref = ref_to(kind, 0); ruling_name(scanner->scenario, *ref); ref->index++) {
        struct scanner trial = *scanner;
        if (skip(&trial, "\"") && skip(&trial, ruling_name(scanner->scenario, *ref)) &&
            skip(&trial, "\"")) {
            *scanner = trial;
            return true;
        }
    }
    return false;
}

static bool read_length(struct scanner *scanner, int32_t *length)
{
    int64_t decimal = 0;
    const bool found = decimal_scan(&scanner->at, &decimal);
    *length = decimal_length(decimal, measure_length(scanner->scenario->measure));
    return found && *length <= ANY_DISTANCE;
}

static bool read_subject(struct scanner *scanner, struct change *change)
{
    if (change->kind == CHANGE_MOVE && skip(scanner, "M")) {
        int32_t number = 0;
        const bool found = read_count(scanner, INT32_MAX, &number);
        change->subject = ref_to(REF_MARKER, number - 1);
        return found;
    }
    return read_name(scanner, change->kind == CHANGE_SCORE ? REF_SIDE : REF_UNIT,
                     &change->subject);
}

static bool read_particulars(struct scanner *scanner, struct change *change)
{
    if (change->kind == CHANGE_MOVE) {
        return skip(scanner, "to ") && read_length(scanner, &change->at.x) &&
               skip(scanner, ",") && read_length(scanner, &change->at.y);
    }
    if (change->kind == CHANGE_SCORE) {
        const int32_t sign = skip(scanner, "-") ? -1 : 1;
        const bool found = read_count(scanner, LIMIT_RULING_POINTS, &change->count);
        change->count *= sign;
        return found;
    }
    if (change->kind == CHANGE_REMOVE || change->kind == CHANGE_RESTORE) {
        return read_count(scanner, LIMIT_UNIT_STANDS, &change->count) &&
               (!skip(scanner, " ") ||
                read_name(scanner, REF_STAND_TYPE, &change->type));
    }
    while (status_words[change->status] &&
           !skip(scanner, status_words[change->status])) {
        change->status++;
    }
    return status_words[change->status] != NULL;
}

static bool read_line(struct arena *arena, struct scanner *scanner,
                      struct ruling *ruling)
{
    if (skip(scanner, "take back ")) {
        return read_count(scanner, LIMIT_TURNS, &ruling->taken_back);
    }
    if (skip(scanner, "because ")) {
        const size_t length = strcspn(scanner->at, "\n");
        ruling->reason = arena_substring(arena, scanner->at, length);
        scanner->at += length;
        return length > 0 && length <= LIMIT_REASON_BYTES &&
               g_utf8_validate(ruling->reason, -1, NULL);
    }
    struct ref side = {REF_SIDE, NONE};
    if (skip(scanner, "draw") ||
        (skip(scanner, "winner ") && read_name(scanner, REF_SIDE, &side))) {
        ruling->ends_game = true;
        ruling->winner = side.index;
        return true;
    }
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (ruling->change_count < LIMIT_RULING_CHANGES && skip(scanner, VERBS[kind])) {
            struct change *change =
                ARENA_PUSH(arena, ruling->changes, ruling->change_count);
            *change = (struct change){.kind = kind};
            return read_subject(scanner, change) && skip(scanner, " ") &&
                   read_particulars(scanner, change);
        }
    }
    return false;
}

bool ruling_read(struct arena *arena, const struct scenario *scenario, const char *text,
                 struct ruling *ruling, struct fault *fault)
{
    struct scanner scanner = {scenario, text};
    *ruling = (struct ruling){.reason = ""};
    for (int32_t number = 1; *scanner.at != '\0'; number++) {
        if (!skip(&scanner, RULING_MARK) || !read_line(arena, &scanner, ruling) ||
            !skip(&scanner, "\n")) {
            return FAIL(fault, "line %d is no part of a ruling", number);
        }
    }
    return string_equals(text, ruling_write(arena, scenario, ruling)) ||
           FAIL(fault, "the ruling is not in its canonical form");
}
