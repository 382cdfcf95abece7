#include "daemon/cli/table_options.h"

#include <string.h>

#include "daemon/config/club_scenarios.h"
#include "daemon/config/library.h"

bool invocation_sources(const struct invocation *call, const char *scenario,
                        struct sources *sources, struct fault *fault)
{
    bool read = club_library_load(call->arena, call->home, scenario, sources, fault);
    for (int32_t i = 0; read && i < call->option_count; i++) {
        read = !string_equals(call->options[i].name, "army") ||
               library_add_army(call->arena, call->options[i].value, sources, fault);
    }
    /* Checked first as it is, so that a mistake is given the line that it has. */
    return read && (invocation_option(call, "double-blind") == NULL ||
                    (library_check(call->arena, sources, fault) != NULL &&
                     library_make_double_blind(call->arena, sources, fault)));
}

const struct scenario *invocation_scenario(const struct invocation *call,
                                           struct sources *sources, struct fault *fault)
{
    return invocation_sources(call, call->arguments[0], sources, fault)
               ? library_check(call->arena, sources, fault)
               : NULL;
}

bool invocation_seed(const struct invocation *call, struct digest *seed,
                     struct fault *fault)
{
    const char *given = invocation_option(call, "seed");
    if (given == NULL) {
        return digest_random(seed, fault);
    }
    struct text padded = text_new(call->arena);
    for (size_t length = strlen(given); length > 0 && length < DIGEST_DIGITS;
         length++) {
        text_add_char(&padded, '0');
    }
    text_add(&padded, given);
    return digest_read(padded.data, seed) ||
           FAIL(fault, "--seed takes 1 to %d hex digits, not \"%s\"", DIGEST_DIGITS,
                given);
}
