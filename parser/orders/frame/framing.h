/* A frame while it is filled: which clause each piece belongs to, and in what part. */
#ifndef PARSER_ORDERS_FRAME_FRAMING_H
#define PARSER_ORDERS_FRAME_FRAMING_H

#include "parser/orders/frame/clause.h"
#include "parser/orders/frame/pieces.h"

struct framing {
    struct reading reading;
    struct text text;
    struct clause clause;
    struct frame_piece last; /* that was not a filler */
    const char *foe;         /* the last one named, for "them" */
    int32_t part_start;      /* the token after the last joint */
    bool part_is_used;       /* some piece has come since */
    bool is_sequel;          /* "then" has come since the last place */
    bool has_any;            /* piece so far */
    bool has_stray;          /* an unknown word, which only some pieces may follow */
    bool has_loose_words;
    enum certainty certainty;
};

/* A frame never grows more certain. */
void framing_weaken(struct framing *framing, enum certainty certainty);
void framing_doubt_if(struct framing *framing, bool is_doubtful);

/* The piece has just been taken, and is of a kind before PIECE_JOINT. */
void framing_add(struct framing *framing, const struct frame_piece *piece);

/* Writes the clause out. */
void framing_close(struct framing *framing);

#endif
