/* The parts of a sentence that an umpire looks for, wherever they stand. */
#ifndef PARSER_ORDERS_FRAME_PIECES_H
#define PARSER_ORDERS_FRAME_PIECES_H

#include "parser/orders/frame/deeds.h"

enum piece_kind {
    PIECE_OWN,
    PIECE_FOE,
    PIECE_ANY_FOE, /* "anything that crosses the Bridge" */
    PIECE_DEED,
    PIECE_PLACE,
    PIECE_WAY,    /* a direction with no distance: "north", "on the left" */
    PIECE_FLANK,  /* "up the left flank", which beside a place says nothing */
    PIECE_ORIGIN, /* "out of the wood" */
    PIECE_SIDE,   /* "from the south", "by the north door" */
    PIECE_ROAD,
    PIECE_FORMATION,
    PIECE_HASTE,
    PIECE_A_LITTLE,
    PIECE_PRONOUN,
    PIECE_CORRECTION, /* "instead", "make that" */
    PIECE_JOINT,      /* a mark or a word between clauses */
    PIECE_FILLER,     /* words that never change an order */
    PIECE_OTHER,      /* one word of any other kind */
};

struct frame_piece {
    enum piece_kind kind;
    struct token_span span;
    struct party party;
    struct deed deed;
    struct point point; /* a place, or a way */
    bool is_named;      /* the place is, or is measured from, something with a name */
    enum formation formation;
};

/* Takes one token at least. Places are measured from the reading's mover. */
struct frame_piece piece_take(struct reading *reading);

/* Taking pieces is slow, so a mail has only so many tokens of talk searched for them.
 */
bool pieces_afford(struct lexicon *lexicon, int32_t count);

bool piece_take_haste(struct reading *reading);

#endif
