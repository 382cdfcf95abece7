/* A report, receipt or notice before it has a format. All its strings are plain text,
 * borrowed for the life of the arena; only a writer escapes them. */
#ifndef DAEMON_WORDING_DOCUMENT_H
#define DAEMON_WORDING_DOCUMENT_H

#include <stdint.h>

#include "parser/text/text.h"

enum block_kind {
    BLOCK_TITLE, /* `detail` is the line under it */
    BLOCK_HEADING,
    BLOCK_SUBHEADING,
    BLOCK_PARAGRAPH,
    BLOCK_CALLOUT, /* `text` stands out; `detail` follows it */
    BLOCK_LIST,
    BLOCK_TABLE,
    BLOCK_LINES,   /* fixed width and never wrapped: to copy */
    BLOCK_PICTURE, /* `text` describes it; `detail` is the same drawn in characters */
    BLOCK_LINK,    /* `text` names it, `source` is its address; `detail` follows */
    BLOCK_SMALL_PRINT, /* `detail` is fixed-width lines under it; either may be NULL */
};

enum tone { TONE_PLAIN, TONE_ACT, TONE_GOOD, TONE_WARNING, TONE_BAD };

enum die_result { DIE_COUNTS, DIE_PASSED, DIE_FAILED };

struct die_face {
    int32_t value;
    enum die_result result;
    int32_t number; /* of its roll */
};

/* Dice thrown together: "To hit: needed 4+, rolled" 5 2 6 "(rolls 7-9)". */
struct handful {
    const char *before;
    const struct die_face *faces;
    int32_t face_count;
    const char *after;
};

struct item {
    const char *text;
    const char *quote; /* somebody's own words; this and the next two may be NULL */
    const char *note;
    const char *lines;
    /* The part of a single line that a caret points at, in bytes. It may be empty. */
    bool has_caret;
    size_t caret_start;
    size_t caret_end;
    enum tone tone;
    struct handful *handfuls;
    int32_t handful_count;
};

struct block {
    enum block_kind kind;
    enum tone tone;
    const char *text;
    const char *detail; /* may be NULL */
    struct item *items;
    int32_t item_count;
    const char **cells; /* row by row, the headings first */
    int32_t cell_count;
    int32_t column_count;
    const char *source; /* a picture's address; NULL shows the characters */
    int32_t width;      /* a picture's, in CSS pixels */
};

struct document {
    struct arena *arena;
    struct block *blocks;
    int32_t block_count;
    const char *cut_note; /* stands where write_html_within shortens a list */
};

struct document *document_new(struct arena *arena);

/* The block's address holds until the next is added. */
struct block *document_add(struct document *document, enum block_kind kind,
                           const char *text);
void document_callout(struct document *document, enum tone tone, const char *text,
                      const char *detail);

/* Adds to the list that ends the document, or begins one. */
struct item *document_item(struct document *document, const char *text);

/* `cells` is closed by NULL. A row has as many as the table has headings. */
void document_table(struct document *document, const char *const *cells);
void document_row(struct document *document, const char *const *cells);
#define CELLS(...) ((const char *const[]){__VA_ARGS__, NULL})

void document_append(struct document *document, const struct document *more);

#endif
