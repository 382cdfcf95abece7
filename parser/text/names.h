/* What counts as one name, and a table to find things by name. */
#ifndef PARSER_TEXT_NAMES_H
#define PARSER_TEXT_NAMES_H

#include "parser/text/text.h"
#include "rules/base/ref.h"

enum { LIMIT_NAME_CHARACTERS = 60 };

/* Sets of the kinds of thing that a name may stand for. */
#define MOVERS (KIND_BIT(REF_UNIT) | KIND_BIT(REF_MARKER))

/* Names with one key are one name. A key keeps the folded letters and digits, a stop
 * between two numbers, and the marks that would otherwise end a name in an order. */
char *name_key(struct arena *arena, const char *name);

/* Adds more folded text to a key, as if a space came between. */
void name_key_add(struct text *key, struct bytes folded);

/* The length of the letter or digit that folded text starts with, or 0. */
size_t name_letter_length(const char *folded);

/* 0 for the key "m1", and so on; NONE for a key that no marker could have. */
int32_t name_marker_index(struct bytes key);

/* The same for the contacts of a double-blind game, from "e1". */
int32_t name_contact_index(struct bytes key);

uint64_t name_hash(struct bytes name);

/* From a kind and a string to an index. Starts as {arena}; it borrows its strings. */
struct name_table {
    struct arena *arena;
    struct name_slot *slots;
    size_t capacity;
    size_t count;
};

/* Makes room for that many names in all, which spares moving them as they come. */
void name_table_expect(struct name_table *table, size_t count);

/* Gives NONE, or else the index that the name already had and keeps. */
int32_t name_table_add(struct name_table *table, struct bytes name, struct ref ref);

/* NONE if it is not there. */
int32_t name_table_find(const struct name_table *table, enum ref_kind kind,
                        struct bytes name);

/* The same for the last of the `kinds`, a bit for each, that has the name. */
int32_t name_table_find_among(const struct name_table *table, uint32_t kinds,
                              struct bytes name);

#endif
