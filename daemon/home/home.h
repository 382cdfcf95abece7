/* The folder that holds a referee's configuration, games and keys. */
#ifndef DAEMON_HOME_HOME_H
#define DAEMON_HOME_HOME_H

#include "parser/text/fault.h"
#include "parser/text/text.h"

/* The service's. */
#define SYSTEM_HOME "/var/lib/fieldpost"

#define HOME_CONFIG "fieldpost.conf"
#define HOME_DATABASE "fieldpost.db"
#define HOME_SIGNING_KEY "signing.key"
#define HOME_TEMPLATES "templates"
#define HOME_SCENARIOS "scenarios"
#define HOME_QUARANTINE "quarantine"
#define HOME_CRASH_NOTE "crash.note"
#define HOME_MAIL_IN "mail/in"
#define HOME_MAIL_OUT "mail/out"

const char *home_path(struct arena *arena, const char *home, const char *name);

/* A fault says how to make a home, if there is none. */
bool home_check(const char *home, struct fault *fault);

#endif
