/* One writer for each format. Whatever a document holds stays text in all of them. */
#ifndef DAEMON_WORDING_WRITERS_H
#define DAEMON_WORDING_WRITERS_H

#include "daemon/wording/document.h"

/* Wrapped, and safe to print on a terminal. */
const char *write_text(struct arena *arena, const struct document *document);

/* The same but for white space, with its sentences wrapped at `columns`. */
const char *write_text_narrow(struct arena *arena, const struct document *document,
                              int32_t columns);

/* A whole page, in the HTML that mail clients keep. */
const char *write_html(struct arena *arena, const struct document *document);

/* The same in at most `limit` bytes: first with plainer dice, then with shorter lists
 * and tables. */
const char *write_html_within(struct arena *arena, const struct document *document,
                              size_t limit);

/* For content or a double-quoted attribute. `harmless` comes from plain.h. */
void html_add_escaped(struct text *out, const char *harmless);

const char *write_markdown(struct arena *arena, const struct document *document);

/* Markdown that Discourse takes whole by mail, and the HTML part to go with it. */
const char *write_discourse(struct arena *arena, const struct document *document);
const char *write_discourse_html(struct arena *arena, const char *markdown);

const char *write_bbcode(struct arena *arena, const struct document *document);

#endif
