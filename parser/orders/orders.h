/* Reads what a player typed. It forgives much, guesses nothing, and knows only what
 * the seat's view holds. Whether the board allows an order is for rules/engine/check.h.
 */
#ifndef PARSER_ORDERS_ORDERS_H
#define PARSER_ORDERS_ORDERS_H

#include "parser/orders/grammar/order_line.h"
#include "parser/orders/words/markup.h"
#include "rules/view/view.h"

struct lexicon;

struct order_lines {
    struct order_line *items;
    int32_t count;
};

/* `text` is valid UTF-8. Blank lines, comments and quotes give no line. Of two orders
 * for one slot, that to fewer units wins; if neither is, the second is a mistake. Text
 * of too many lines gives just one mistake. */
struct order_lines orders_read(struct arena *arena, const struct view *view,
                               const char *text);

/* The same for a later mail of a turn: "the rest" and "follow" heed `earlier`. */
struct order_lines orders_read_after(struct arena *arena, const struct view *view,
                                     struct order_list earlier, const char *text);

/* The same, with names that have been learnt already. */
struct order_lines orders_read_with(struct arena *arena, const struct lexicon *lexicon,
                                    struct order_list earlier, const char *text);

/* Whether the text gives troops an order, or would hold back `ready` as one that went
 * wrong. Talk, signatures and requests do neither. Take off any quotation marks (">")
 * first. Each call learns the view's names anew, so pass many lines at once if you can.
 */
bool orders_could_instruct(struct arena *arena, const struct view *view,
                           const char *text);

#endif
