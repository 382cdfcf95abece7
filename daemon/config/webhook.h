/* A webhook as the host writes it: KIND:URL. The URL is a secret. */
#ifndef DAEMON_CONFIG_WEBHOOK_H
#define DAEMON_CONFIG_WEBHOOK_H

#include "parser/text/fault.h"

enum webhook_kind { WEBHOOK_DISCORD, WEBHOOK_SLACK, WEBHOOK_JSON, WEBHOOK_KIND_COUNT };

const char *webhook_kind_name(enum webhook_kind kind);

/* Whether it begins with a kind and a colon. */
bool webhook_kind_of(const char *written, enum webhook_kind *kind);

/* `url` points into `written`. The fault never repeats it. */
bool webhook_read(const char *written, enum webhook_kind *kind, const char **url,
                  struct fault *fault);

#endif
