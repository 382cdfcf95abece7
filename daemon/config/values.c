#include "daemon/config/values.h"

#include <strings.h>

#include "daemon/os/duration.h"

bool read_duration(struct ini_section *section, const char *key,
                   struct duration_range range, int64_t *seconds, struct fault *fault)
{
    const char *written = NULL;
    if (!ini_text(section, key, &written, fault)) {
        return false;
    }
    if (written == NULL) {
        return true;
    }
    if (range.may_be_off &&
        (strcasecmp(written, "off") == 0 || strcasecmp(written, "never") == 0 ||
         string_equals(written, "0"))) {
        *seconds = 0;
        return true;
    }
    struct fault cause;
    if (!duration_read(written, seconds, &cause)) {
        return INI_FAIL(section, key, fault, "%s", cause.message);
    }
    return (*seconds >= range.least && *seconds <= range.most) ||
           INI_FAIL(section, key, fault, "%s must be %s", key, range.in_words);
}

const char *from_home(struct arena *arena, const char *home, const char *path)
{
    return path == NULL || *path == '/' ? path
                                        : string_format(arena, "%s/%s", home, path);
}

bool read_secret(struct ini_section *section, struct account *account,
                 struct fault *fault)
{
    const char *const key = account->secret_key;
    const char *const keys[] = {
        [SECRET_WRITTEN] = key,
        [SECRET_FILE] = string_format(section->arena, "%s-file", key),
        [SECRET_COMMAND] = string_format(section->arena, "%s-command", key)};
    account->secret_source = SECRET_CREDENTIAL;
    for (enum secret_source source = 0; source < COUNT_OF(keys); source++) {
        const char *value = NULL;
        if (!(source == SECRET_FILE ? ini_text : ini_secret)(section, keys[source],
                                                             &value, fault)) {
            return false;
        }
        if (value != NULL && account->secret_source != SECRET_CREDENTIAL) {
            return INI_FAIL(section, keys[source], fault, "give only one of %s and %s",
                            keys[account->secret_source], keys[source]);
        }
        if (value != NULL) {
            account->secret_source = source;
            account->secret = source == SECRET_FILE
                                  ? from_home(section->arena, account->home, value)
                                  : value;
        }
    }
    return true;
}

bool read_connection(struct ini_section *section, struct account *account,
                     struct fault *fault)
{
    const struct duration_range timeout = {1, (int64_t)2 * MINUTE, "from 1s to 2m",
                                           false};
    const bool read =
        ini_text(section, "ca-file", &account->ca_file, fault) &&
        read_duration(section, "timeout", timeout, &account->timeout, fault);
    account->ca_file = from_home(section->arena, account->home, account->ca_file);
    return read;
}
