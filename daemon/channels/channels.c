#include "daemon/channels/channels.h"

#include "daemon/channels/forum/forum_channel.h"
#include "daemon/channels/mail/mail_channel.h"
#include "daemon/channels/webhook/webhook_channel.h"

const struct channel *const all_channels[] = {&webhook_channel, &forum_channel,
                                              &mail_channel, NULL};
