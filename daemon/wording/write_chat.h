/* Prose for a chat service: headings, paragraphs and lists, in which nothing is markup
 * and nobody is mentioned. */
#ifndef DAEMON_WORDING_WRITE_CHAT_H
#define DAEMON_WORDING_WRITE_CHAT_H

#include "daemon/wording/document.h"

/* Discord's Markdown, and Slack's plain text. */
enum chat_markup { CHAT_DISCORD, CHAT_SLACK };

/* Cut off with an ellipsis if it is longer than `most`, as chat_length counts. */
const char *write_chat(struct arena *arena, const struct document *document,
                       enum chat_markup markup, size_t most);

/* In UTF-16 units, the strictest way that a service may count characters. */
size_t chat_length(const char *text);

/* How many bytes come within that length. */
size_t chat_offset(const char *text, size_t length);

#endif
