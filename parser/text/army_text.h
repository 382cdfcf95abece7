/* Tells an army list from the words around it, without reading it. */
#ifndef PARSER_TEXT_ARMY_TEXT_H
#define PARSER_TEXT_ARMY_TEXT_H

#include "parser/text/text.h"

/* Of one that a player sends. */
enum { LIMIT_ARMY_BYTES = 64 * 1024 };

/* From the first [army] or [unit NAME] heading to the last line that belongs with it,
 * if one of them gives stands. A second [army] starts another list. No bytes if there
 * is none. */
struct bytes army_text_find(const char *text);

#endif
