#include "daemon/config/webhook.h"

#include <string.h>
#include <strings.h>

#include "daemon/config/url.h"

const char *webhook_kind_name(enum webhook_kind kind)
{
    static const char *const names[WEBHOOK_KIND_COUNT] = {[WEBHOOK_DISCORD] = "discord",
                                                          [WEBHOOK_SLACK] = "slack",
                                                          [WEBHOOK_JSON] = "json"};
    return names[kind];
}

bool webhook_kind_of(const char *written, enum webhook_kind *kind)
{
    for (enum webhook_kind each = 0; each < WEBHOOK_KIND_COUNT; each++) {
        const size_t length = strlen(webhook_kind_name(each));
        if (strncasecmp(written, webhook_kind_name(each), length) == 0 &&
            written[length] == ':') {
            *kind = each;
            return true;
        }
    }
    return false;
}

bool webhook_read(const char *written, enum webhook_kind *kind, const char **url,
                  struct fault *fault)
{
    if (!webhook_kind_of(written, kind)) {
        return FAIL(fault, "write a webhook as discord:URL, slack:URL or json:URL");
    }
    *url = strchr(written, ':') + 1;
    return url_check(*url, fault) ||
           FAIL(fault, "%s webhook: %s", webhook_kind_name(*kind), fault->message);
}
