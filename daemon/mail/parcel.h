/* A mail that has been read, packed for the pipe from the sandbox. */
#ifndef DAEMON_MAIL_PARCEL_H
#define DAEMON_MAIL_PARCEL_H

#include "parser/mail.h"

struct bytes parcel_pack(struct arena *arena, const struct mail *mail);

/* The mail's strings point into the parcel. False if it is cut short or malformed: the
 * child is not trusted. */
bool parcel_unpack(struct arena *arena, struct bytes parcel, struct mail *mail);

#endif
