#include "parser/orders/words/lexicon.h"

#include <string.h>

#include "parser/orders/words/nameable.h"
#include "parser/text/spelling.h"
#include "rules/engine/check.h"

enum {
    BEGINNING_BITS = 1 << 17,
    EFFORT = 2000000,
    RESTATING_BYTES = 50000,
    PIECE_TOKENS = 5000,
    MOST_NEAR_TOKENS = 4,
    LEAST_PART = 3
};

static uint32_t beginning_bit(struct bytes key)
{
    return (uint32_t)(name_hash(key) % BEGINNING_BITS);
}

/* False only if no key begins so, which ends most searches at their first word. */
static bool may_begin_key(const struct lexicon *lexicon, struct bytes key)
{
    const uint32_t bit = beginning_bit(key);
    return key.length == 0 || (lexicon->beginnings[bit / 8] >> bit % 8 & 1) != 0;
}

static void index_name(struct lexicon *lexicon, struct bytes key, int32_t index)
{
    name_table_add(&lexicon->table, key, ref_to(lexicon->names[index].ref.kind, index));
    for (; key.length > 0; key.length--) {
        const uint32_t bit = beginning_bit(key);
        lexicon->beginnings[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
}

static void learn(struct lexicon *lexicon, enum ref_kind kind, int32_t index,
                  const char *name)
{
    struct arena *arena = lexicon->table.arena;
    const char *folded = spelling_fold(arena, name);
    struct text key = text_new(arena);
    name_key_add(&key, string_bytes(folded));
    text_done(&key);
    const char *as_read = name_as_read(arena, name);
    *ARENA_PUSH(arena, lexicon->names, lexicon->name_count) =
        (struct known_name){ref_to(kind, index), name, folded,
                            as_read ? as_read : folded, text_bytes(&key)};
    index_name(lexicon, text_bytes(&key), lexicon->name_count - 1);
}

int32_t lexicon_namesake(const struct lexicon *lexicon, int32_t unit,
                         enum ownership whose)
{
    const struct view *view = lexicon->view;
    const struct board *board = &view->game.board;
    const int32_t group = board->units[unit].profile->namesakes;
    int32_t found = NONE;
    int32_t count = 0;
    for (int32_t i = 0; i < board->unit_count; i++) {
        const struct unit *it = &board->units[i];
        if (it->presence == PRESENCE_UNKNOWN || it->profile->short_name == NULL ||
            it->profile->namesakes != group ||
            (whose != ANYONES && (it->side == view->side) != (whose == OURS))) {
            continue;
        }
        if (it->profile->seat == view->seat) {
            return i;
        }
        found = i;
        count++;
    }
    return count == 1 ? found : NONE;
}

/* "1st" for "red1 1st": the reader's own, or else the only one. */
static void learn_short_name(struct lexicon *lexicon, int32_t unit)
{
    const char *name = lexicon->view->game.board.units[unit].profile->short_name;
    if (name == NULL || name_objection(lexicon->table.arena, REF_UNIT, name) != NULL) {
        return;
    }
    const int32_t ours = lexicon_namesake(lexicon, unit, OURS);
    if (unit == (ours != NONE ? ours : lexicon_namesake(lexicon, unit, ANYONES))) {
        learn(lexicon, REF_UNIT, unit, name);
    }
}

static void learn_board(struct lexicon *lexicon, const struct board *board)
{
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (board->units[i].presence != PRESENCE_UNKNOWN) {
            learn(lexicon, REF_UNIT, i, board->units[i].profile->name);
            learn_short_name(lexicon, i);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        learn(lexicon, REF_MARKER, i,
              string_format(lexicon->table.arena, "M%d", i + 1));
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        if (board->terrain[i].name) {
            learn(lexicon, REF_TERRAIN, i, board->terrain[i].name);
        }
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        learn(lexicon, REF_OBJECTIVE, i, board->objectives[i].name);
    }
}

/* "The Mill" is also "Mill", and "grenadier" also "grenadiers", where those are free.
 */
static void learn_other_forms(struct lexicon *lexicon, int32_t index)
{
    const struct known_name *known = &lexicon->names[index];
    struct arena *arena = lexicon->table.arena;
    if (!string_equals(known->as_read, known->folded)) {
        index_name(lexicon, string_bytes(name_key(arena, known->as_read)), index);
    }
    if (known->ref.kind == REF_STAND_TYPE) {
        index_name(lexicon, string_bytes(string_format(arena, "%ss", known->key.data)),
                   index);
    }
    if (!string_starts_with(known->folded, "the ")) {
        return;
    }
    const struct bytes rest = string_bytes(known->key.data + strlen("the"));
    for (enum ref_kind kind = REF_UNIT; kind <= REF_OBJECTIVE; kind++) {
        if (name_table_find(&lexicon->table, kind, rest) != NONE) {
            return;
        }
    }
    index_name(lexicon, rest, index);
}

static const char *const ordinals[][3] = {
    {"first", "1st", "1"},   {"second", "2nd", "2"}, {"third", "3rd", "3"},
    {"fourth", "4th", "4"},  {"fifth", "5th", "5"},  {"sixth", "6th", "6"},
    {"seventh", "7th", "7"}, {"eighth", "8th", "8"}, {"ninth", "9th", "9"},
    {"tenth", "10th", "10"}};

static const char *as_figure(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(ordinals); i++) {
        if (string_equals(word, ordinals[i][0])) {
            return ordinals[i][1];
        }
    }
    return word;
}

static void learn_aliases(struct lexicon *lexicon, int32_t index)
{
    const struct known_name *known = &lexicon->names[index];
    struct arena *arena = lexicon->table.arena;
    const struct ref entry = ref_to(known->ref.kind, index);
    const char *key = known->key.data;
    if (known->key.length < LEAST_PART || known->ref.kind == REF_MARKER) {
        return;
    }
    /* "Jäger" folds to "jager", and is also spelt "Jaeger". */
    const char *umlaut = strstr(key, "ae") ? strstr(key, "ae") : strstr(key, "oe");
    if (umlaut && umlaut[2] != '\0') {
        name_table_add(&lexicon->aliases,
                       string_bytes(string_format(
                           arena, "%.*s%s", (int)(umlaut + 1 - key), key, umlaut + 2)),
                       entry);
    }
    for (size_t i = 0; i < COUNT_OF(ordinals); i++) {
        for (size_t from = 0; from < 2; from++) {
            if (string_starts_with(key, ordinals[i][from])) {
                const char *rest = key + strlen(ordinals[i][from]);
                name_table_add(&lexicon->aliases,
                               string_bytes(string_format(arena, "%s%s",
                                                          ordinals[i][1 - from], rest)),
                               entry);
                name_table_add(
                    &lexicon->aliases,
                    string_bytes(string_format(arena, "%s%s", ordinals[i][2], rest)),
                    entry);
                return;
            }
        }
    }
    name_table_add(&lexicon->aliases,
                   string_ends_with(key, "s")
                       ? (struct bytes){key, known->key.length - 1}
                       : string_bytes(string_format(arena, "%ss", key)),
                   entry);
}

static void learn_only_pieces(struct lexicon *lexicon, const struct board *board)
{
    uint32_t seen = 0;
    for (enum terrain_kind kind = 0; kind < TERRAIN_KIND_COUNT; kind++) {
        lexicon->only_piece[kind] = NONE;
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        lexicon->only_piece[piece->kind] =
            seen & KIND_BIT(piece->kind) || !piece->name ? NONE : i;
        seen |= KIND_BIT(piece->kind);
    }
}

struct lexicon lexicon_new(struct arena *arena, const struct view *view,
                           struct words words)
{
    const struct scenario *scenario = view->game.board.scenario;
    struct lexicon lexicon = {.view = view,
                              .words = words,
                              .table = {.arena = arena},
                              .aliases = {.arena = arena},
                              .groups = groups_new(arena, view),
                              .beginnings =
                                  ARENA_ARRAY(arena, uint8_t, BEGINNING_BITS / 8),
                              .key = text_new(arena),
                              .effort = EFFORT,
                              .restating_left = RESTATING_BYTES,
                              .pieces_left = PIECE_TOKENS};
    learn_board(&lexicon, &view->game.board);
    for (int32_t i = 0; i < scenario->rulebook.type_count; i++) {
        learn(&lexicon, REF_STAND_TYPE, i, scenario->rulebook.types[i].name);
    }
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        learn(&lexicon, REF_SEAT, i, scenario->seats[i].name);
    }
    for (int32_t i = 0; i < lexicon.name_count; i++) {
        learn_other_forms(&lexicon, i);
        learn_aliases(&lexicon, i);
    }
    learn_only_pieces(&lexicon, &view->game.board);
    return lexicon;
}

/* A name may be typed without its marks, but not with others, save hyphens. */
static bool has_marks_of(const char *name, const struct token *tokens, int32_t length)
{
    for (int32_t i = 0; i < length; i++) {
        const bool is_hyphen = i > 0 && token_is_punctuation(&tokens[i], "-");
        if (tokens[i].kind == TOKEN_PUNCTUATION && !is_hyphen &&
            !strchr(name, tokens[i].word[0])) {
            return false;
        }
    }
    return tokens->kind != TOKEN_PUNCTUATION || name[0] == tokens->word[0];
}

/* A mark ends a name only if no letter or digit follows it in the name. */
static bool ends_like(const char *name, const struct token *last)
{
    if (last->kind != TOKEN_PUNCTUATION) {
        return true;
    }
    const char *rest = strrchr(name, last->word[0]);
    while (rest && *rest && name_letter_length(rest) == 0) {
        rest++;
    }
    return rest && *rest == '\0';
}

static bool is_spelt_by(const char *name, const struct token *tokens, int32_t length)
{
    return ends_like(name, &tokens[length - 1]) && has_marks_of(name, tokens, length);
}

static const struct known_name *find(const struct lexicon *lexicon,
                                     const struct name_table *table, uint32_t kinds)
{
    const uint32_t up_to_seats = 2 * KIND_BIT(REF_SEAT) - KIND_BIT(REF_UNIT);
    const int32_t index =
        name_table_find_among(table, kinds & up_to_seats, text_bytes(&lexicon->key));
    return index == NONE ? NULL : &lexicon->names[index];
}

struct name_match lexicon_match(struct lexicon *lexicon, const struct token *tokens,
                                uint32_t kinds, int32_t most)
{
    struct name_match match = {0};
    if (tokens->use == USE_AS_WORD || tokens->kind == TOKEN_END) {
        return match;
    }
    kinds &= tokens->use == USE_AS_NAME ? ~KIND_BIT(REF_SEAT) : kinds;
    text_truncate(&lexicon->key, 0);
    most = most < LIMIT_NAME_CHARACTERS ? most : LIMIT_NAME_CHARACTERS;
    for (int32_t i = 0; i < most && tokens[i].kind != TOKEN_END; i++) {
        name_key_add(&lexicon->key, string_bytes(tokens[i].word));
        if (!may_begin_key(lexicon, text_bytes(&lexicon->key))) {
            break;
        }
        const struct known_name *known = find(lexicon, &lexicon->table, kinds);
        if (known && (is_spelt_by(known->folded, tokens, i + 1) ||
                      is_spelt_by(known->as_read, tokens, i + 1))) {
            match = (struct name_match){known, i + 1, false};
        }
    }
    return match;
}

struct name_match lexicon_alias(struct lexicon *lexicon, const struct token *tokens,
                                uint32_t kinds)
{
    struct name_match match = {0};
    text_truncate(&lexicon->key, 0);
    for (int32_t i = 0; i < MOST_NEAR_TOKENS && (tokens[i].kind == TOKEN_WORD ||
                                                 tokens[i].kind == TOKEN_NUMBER);
         i++) {
        name_key_add(&lexicon->key, string_bytes(tokens[i].word));
        const struct known_name *known = find(lexicon, &lexicon->aliases, kinds);
        match = known ? (struct name_match){known, i + 1, false} : match;
    }
    const bool is_word = match.name && match.length == 1 &&
                         (words_verb(&lexicon->words, tokens).verb ||
                          words_is_prose(&lexicon->words, tokens));
    return is_word ? (struct name_match){0} : match;
}

enum { PART_SLIPS = 3, FAR = 4, LONGEST_SHORTENING = 5 };

/* "Grens" and "Pz": the name's first letter, and then others of it in their order. Two
 * letters must hold no vowel, or most small words would do. */
static bool shortens(struct bytes typed, const char *key)
{
    if (typed.length < 2 || typed.length > LONGEST_SHORTENING ||
        typed.data[0] != key[0] ||
        (strpbrk(typed.data + 1, "aeiou") &&
         strncmp(typed.data, key, LEAST_PART) != 0)) {
        return false;
    }
    for (size_t i = 1; key && i < typed.length; i++) {
        key = strchr(key + 1, typed.data[i]);
    }
    return key != NULL;
}

/* A part of a name, such as "Long" for "Long Wood", counts as several slips. */
static int32_t distance_to(struct bytes typed, int32_t most,
                           const struct known_name *known)
{
    const struct bytes key = known->key;
    if (key.length <= typed.length + (size_t)most &&
        typed.length <= key.length + (size_t)most) {
        const int32_t slips = spelling_slips(typed.data, key.data, most);
        if (slips <= most) {
            return slips;
        }
    }
    if (string_equals(as_figure(typed.data), as_figure(key.data))) {
        return 1;
    }
    if (known->ref.kind == REF_UNIT && !is_digit(typed.data[0]) &&
        shortens(typed, key.data)) {
        return PART_SLIPS;
    }
    const bool starts = string_starts_with(key.data, typed.data);
    if (typed.length < LEAST_PART) {
        const bool is_number = is_digit(typed.data[typed.length - 1]);
        return starts && is_number && !is_digit(key.data[typed.length]) ? PART_SLIPS
                                                                        : FAR;
    }
    return starts || string_ends_with(key.data, typed.data) ? PART_SLIPS : FAR;
}

static bool is_wanted(const struct lexicon *lexicon, struct ref ref,
                      struct wanted wanted)
{
    const bool has_side = ref.kind == REF_UNIT || ref.kind == REF_SEAT;
    return (wanted.kinds & KIND_BIT(ref.kind)) && ref.kind != REF_MARKER &&
           (!has_side || wanted.whose == ANYONES ||
            lexicon_is_ours(lexicon, ref) == (wanted.whose == OURS));
}

struct name_match lexicon_near(struct lexicon *lexicon, const struct token *tokens,
                               struct wanted wanted, int32_t most)
{
    struct name_match match = {0};
    int32_t nearest = FAR;
    text_truncate(&lexicon->key, 0);
    for (int32_t i = 0; i < most && i < MOST_NEAR_TOKENS && lexicon->effort > 0; i++) {
        if (tokens[i].kind != TOKEN_WORD && tokens[i].kind != TOKEN_NUMBER) {
            break;
        }
        name_key_add(&lexicon->key, string_bytes(tokens[i].word));
        const struct bytes typed = text_bytes(&lexicon->key);
        const int32_t tolerance = spelling_tolerance(typed.data);
        lexicon->effort -= lexicon->name_count;
        for (int32_t n = 0; n < lexicon->name_count; n++) {
            const struct known_name *known = &lexicon->names[n];
            const int32_t distance = is_wanted(lexicon, known->ref, wanted)
                                         ? distance_to(typed, tolerance, known)
                                         : FAR;
            if (distance < nearest || (match.name == known && distance == nearest)) {
                match = (struct name_match){known, i + 1, false};
                nearest = distance;
            } else if (match.name && distance == nearest && match.length == i + 1) {
                match.tied |= !string_equals(known->key.data, match.name->key.data);
            }
        }
    }
    return match;
}

bool lexicon_is_ours(const struct lexicon *lexicon, struct ref ref)
{
    const struct board *board = &lexicon->view->game.board;
    switch (ref.kind) {
    case REF_UNIT:
        return board->units[ref.index].side == lexicon->view->side;
    case REF_MARKER:
        return board->markers[ref.index].side == lexicon->view->side;
    case REF_SEAT:
        return board->scenario->seats[ref.index].side == lexicon->view->side;
    default:
        return false;
    }
}

bool lexicon_position(const struct lexicon *lexicon, struct ref ref, struct point *at)
{
    const struct board *board = &lexicon->view->game.board;
    if (lexicon_is_ours(lexicon, ref)) {
        struct order move = {.kind = ORDER_MOVE, .subject = ref};
        order_normalise(lexicon->view,
                        &move); /* a hidden unit is where its marker is */
        ref = move.subject;
    }
    if (ref.kind == REF_MARKER && board->markers[ref.index].state == MARKER_ON_TABLE) {
        *at = board->markers[ref.index].at;
        return true;
    }
    if (ref.kind == REF_UNIT &&
        (board->units[ref.index].presence == PRESENCE_ON_TABLE ||
         board->units[ref.index].presence == PRESENCE_LAST_SEEN ||
         board->units[ref.index].presence == PRESENCE_MOUNTED)) {
        *at = board->units[ref.index].at;
        return true;
    }
    return false;
}
