/* Web addresses that are safe to send a secret to. */
#ifndef DAEMON_CONFIG_URL_H
#define DAEMON_CONFIG_URL_H

#include "parser/text/fault.h"

bool host_is_loopback(const char *host);

/* Accepts https, and http on loopback. The fault never repeats the address, which may
 * be a secret. */
bool url_check(const char *url, struct fault *fault);

#endif
