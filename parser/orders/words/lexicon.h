/* The names that a seat may use. They come from its view alone, so the name of an
 * enemy's hidden unit is a word like any other. */
#ifndef PARSER_ORDERS_WORDS_LEXICON_H
#define PARSER_ORDERS_WORDS_LEXICON_H

#include "parser/orders/words/groups.h"
#include "parser/orders/words/words.h"
#include "rules/view/view.h"

struct known_name {
    struct ref ref;
    const char *name;
    const char *folded;
    const char *as_read; /* see name_as_read */
    struct bytes key;
};

/* The orders of the sentence before, which "they" or "the same" points back to. */
struct antecedent {
    struct party party;
    const char *predicate; /* its words after its units, or NULL */
    bool names_enemy;      /* so that "they" could be either */
    bool has_any;          /* the mail has given some order, however far back */
};

struct lexicon {
    const struct view *view;
    struct words words;
    struct known_name *names;
    int32_t name_count;
    struct name_table table;   /* from a key to an index of `names` */
    struct name_table aliases; /* the same, for lexicon_alias */
    struct groups groups;
    int32_t
        only_piece[TERRAIN_KIND_COUNT]; /* NONE unless there is just one of the kind */
    bool *addressed;     /* each unit that has been spoken to this turn */
    uint8_t *beginnings; /* a bit for the hash of each key's every beginning */
    struct text key;     /* room to spell one */
    int64_t effort;      /* comparisons left for near misses, which bounds their time */
    int32_t restating_left;       /* likewise, in bytes put through the rules */
    int32_t pieces_left;          /* likewise, in tokens; see frame/pieces.h */
    struct antecedent antecedent; /* as the lines above left it */
    int32_t group_tokens; /* read again for a further member of a party, so far */
    int32_t chat_count;   /* sentences so far */
};

enum ownership { ANYONES, OURS, THEIRS };

struct wanted {
    uint32_t kinds; /* by KIND_BIT */
    enum ownership whose;
};

struct name_match {
    const struct known_name *name; /* NULL for none */
    int32_t length;                /* tokens */
    bool tied;                     /* a near miss that is as near to another name */
};

/* `words` are those of the view's revision. */
struct lexicon lexicon_new(struct arena *arena, const struct view *view,
                           struct words words);

/* Of the units that share a short name with `unit`: the reader's own, or else the only
 * one of that ownership, or NONE. */
int32_t lexicon_namesake(const struct lexicon *lexicon, int32_t unit,
                         enum ownership whose);

/* The longest name of at most `most` tokens that the tokens start with. An objective
 * goes before terrain of the same name. */
struct name_match lexicon_match(struct lexicon *lexicon, const struct token *tokens,
                                uint32_t kinds, int32_t most);

/* A name in another form that means nothing else: "First" for "1st", "Pak" for "Paks".
 */
struct name_match lexicon_alias(struct lexicon *lexicon, const struct token *tokens,
                                uint32_t kinds);

/* The name that the first few tokens, `most` at most, misspell or shorten. */
struct name_match lexicon_near(struct lexicon *lexicon, const struct token *tokens,
                               struct wanted wanted, int32_t most);

/* Whether a unit, marker or seat is of the view's side. */
bool lexicon_is_ours(const struct lexicon *lexicon, struct ref ref);

/* False if the unit or marker is not on the table. */
bool lexicon_position(const struct lexicon *lexicon, struct ref ref, struct point *at);

#endif
