#include "daemon/cli/command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/home/home.h"
#include "daemon/os/log.h"
#include "parser/text/text.h"

enum { HELP_COLUMN = 24 };

static const struct command_option home_option = {
    .name = "home",
    .value = "DIR",
    .help = "the folder with the configuration and the games"};

static const struct command_option *option_named(const struct command *command,
                                                 const char *name)
{
    for (size_t i = 0; i < COMMAND_OPTIONS && command->options[i].name != NULL; i++) {
        if (string_equals(command->options[i].name, name)) {
            return &command->options[i];
        }
    }
    return string_equals(name, home_option.name) ? &home_option : NULL;
}

static const char *environment(const char *name)
{
    const char *const value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

static const char *default_home(struct arena *arena)
{
    const char *const chosen = environment("FIELDPOST_HOME");
    if (chosen != NULL) {
        return chosen;
    }
    if (access(SYSTEM_HOME, F_OK) == 0) {
        return SYSTEM_HOME;
    }
    const char *const data = environment("XDG_DATA_HOME");
    if (data != NULL && *data == '/') {
        return string_format(arena, "%s/fieldpost", data);
    }
    const char *const user = environment("HOME");
    return user == NULL ? SYSTEM_HOME
                        : string_format(arena, "%s/.local/share/fieldpost", user);
}

/* Reads "--name", "--name=value" or "--name value" at `*at`, and steps past a value. */
static bool read_option(struct invocation *call, const char *const *words,
                        int32_t count, int32_t *at, struct fault *fault)
{
    const char *const word = words[*at];
    const char *const equals = strchr(word, '=');
    const char *const flag = arena_substring(call->arena, word, strcspn(word, "="));
    const struct command_option *const option =
        string_starts_with(flag, "--") ? option_named(call->command, flag + 2) : NULL;
    if (option == NULL) {
        return FAIL(fault, "%s has no option %s", call->command->name, flag);
    }
    if (!option->repeats && invocation_option(call, option->name) != NULL) {
        return FAIL(fault, "%s is given twice", flag);
    }
    const char *value = "";
    if (equals != NULL) {
        value = equals + 1;
    } else if (option->value != NULL && *at + 1 < count) {
        value = words[++*at];
    }
    if (option->value == NULL && equals != NULL) {
        return FAIL(fault, "%s takes no value", flag);
    }
    if (option->value != NULL && *value == '\0') {
        return FAIL(fault, "%s needs a value: %s %s", flag, flag, option->value);
    }
    *ARENA_PUSH(call->arena, call->options, call->option_count) =
        (struct given_option){option->name, value};
    return true;
}

bool invocation_read(struct invocation *call, const char *const *words, int32_t count,
                     struct fault *fault)
{
    const struct command *const command = call->command;
    bool options_over = false;
    call->arguments = ARENA_ARRAY(call->arena, const char *, count + 1);
    for (int32_t at = 0; at < count; at++) {
        if (options_over || words[at][0] != '-' || words[at][1] == '\0') {
            call->arguments[call->argument_count++] = words[at];
        } else if (string_equals(words[at], "--")) {
            options_over = true;
        } else if (!read_option(call, words, count, &at, fault)) {
            return false;
        }
    }
    int32_t least = command->last_is_optional ? -1 : 0;
    int32_t most = 0;
    char *usage =
        command->arguments ? arena_string(call->arena, command->arguments) : NULL;
    for (const char *word; (word = strsep(&usage, " ")) != NULL;) {
        const bool repeats = strstr(word, "...") != NULL;
        least += *word != '[' && !repeats;
        most = repeats ? INT32_MAX : most + 1;
    }
    if (call->argument_count < least) {
        return FAIL(fault, "%s needs %s", command->name, command->arguments);
    }
    if (call->argument_count > most) {
        return FAIL(fault, "%s does not expect \"%s\"", command->name,
                    call->arguments[most]);
    }
    call->home = invocation_option(call, home_option.name);
    if (call->home == NULL) {
        call->home = default_home(call->arena);
    }
    return true;
}

const char *invocation_option(const struct invocation *call, const char *name)
{
    for (int32_t i = 0; i < call->option_count; i++) {
        if (string_equals(call->options[i].name, name)) {
            return call->options[i].value;
        }
    }
    return NULL;
}

bool invocation_number(const struct invocation *call, const char *name, int32_t least,
                       int32_t most, int32_t *number, struct fault *fault)
{
    const char *const written = invocation_option(call, name);
    if (written == NULL) {
        return true;
    }
    char *end = NULL;
    errno = 0;
    const long value = strtol(written, &end, 10);
    if (errno != 0 || *end != '\0' || value < least || value > most) {
        return FAIL(fault, "--%s takes a whole number from %d to %d, not \"%s\"", name,
                    least, most, written);
    }
    *number = (int32_t)value;
    return true;
}

/* A fault quotes what was typed, and a webhook's URL may be typed in the wrong place.
 */
static void tell(const struct fault *fault)
{
    const char *const message = fault->message;
    bool is_quoted = false;
    for (const char *at = message; *at != '\0'; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted && string_starts_with(at, "://")) {
            log_error("%.*s://...%s", (int)(at - message), message,
                      at + strcspn(at, "\""));
            return;
        }
    }
    log_error("%s", message);
}

int command_refused(const struct fault *fault)
{
    tell(fault);
    return EXIT_REFUSED;
}

int command_list_faults(const struct fault_list *faults)
{
    for (int32_t i = 0; i < faults->count; i++) {
        log_error("%s", faults->items[i].message);
    }
    if (faults->overflowed) {
        log_error("stopped after %d mistakes", LIMIT_FAULTS);
    }
    return EXIT_REFUSED;
}

int command_misused(const struct invocation *call, const struct fault *fault)
{
    tell(fault);
    fprintf(stderr, "See: fieldpost %s --help\n", call->command->name);
    return EXIT_USAGE;
}

static void print_option(const struct command_option *option)
{
    const int width =
        printf("  --%s %s", option->name, option->value ? option->value : "");
    printf("%*s%s\n", width + 2 > HELP_COLUMN ? 2 : HELP_COLUMN - width, "",
           option->help);
}

void command_print_help(const struct command *command)
{
    const bool has_arguments =
        command->arguments != NULL && *command->arguments != '\0';
    printf("Usage: fieldpost %s%s%s [OPTION...]\n\n%s\nOptions:\n", command->name,
           has_arguments ? " " : "", has_arguments ? command->arguments : "",
           command->description);
    for (size_t i = 0; i < COMMAND_OPTIONS && command->options[i].name != NULL; i++) {
        print_option(&command->options[i]);
    }
    if (command->group != GROUP_NO_HOME) {
        print_option(&home_option);
    }
    print_option(&(struct command_option){.name = "help", .help = "show this text"});
}
