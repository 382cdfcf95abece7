/* The pages' own scripts and styles, less their comments and needless spaces, since the
 * pad goes out with every turn. */
#ifndef DAEMON_REPORT_PAGES_SQUEEZE_H
#define DAEMON_REPORT_PAGES_SQUEEZE_H

#include "parser/text/text.h"

/* Every statement must end with a semicolon, and comments be of the block kind. No
 * template literal may hold another, and a regular expression follows one of ( , = ! &
 * | ? : or =>. */
void squeeze_script(struct text *out, const char *source);
void squeeze_style(struct text *out, const char *source);

#endif
