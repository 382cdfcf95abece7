/* Reads the template files. */
#include "daemon/wording/templates.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/os/assets.h"
#include "daemon/os/files.h"
#include "daemon/wording/placeholder.h"
#include "parser/text/decode.h"
#include "parser/text/names.h"
#include "parser/text/scan.h"

enum { LIMIT_TEMPLATE_FILE = 1024 * 1024 };

static const char BLANKS[] = " \t";

struct templates {
    struct sentence *sentences;
    int32_t count;
    struct name_table keys;
};

static size_t key_length(const char *line)
{
    const char *end = line;
    while (g_ascii_isalnum(*end) || *end == '.' || *end == '-' || *end == '_') {
        end++;
    }
    return (size_t)(end - line);
}

static bool has_key(const char *line)
{
    const size_t length = key_length(line);
    return length > 0 && line[length + strspn(line + length, BLANKS)] == '=';
}

/* An indented line continues a sentence, unless it plainly begins one. */
static bool begins_sentence(const char *line, bool indented)
{
    return has_key(line) && (!indented || line[strcspn(line, ".= \t")] == '.');
}

/* Every command does this for all the built-in sentences, so they are cut out of one
 * copy of the file, and a line that continues one is moved up to it. */
static bool read_sentences(struct arena *arena, const char *file, const char *content,
                           struct templates *into, struct fault *fault)
{
    const struct sentence *open = NULL;
    char *open_end = NULL;
    char *rest = arena_string(arena, content);
    for (int32_t number = 1; rest != NULL; number++) {
        char *const whole = strsep(&rest, "\n");
        const bool indented = *whole == ' ' || *whole == '\t';
        char *const line = g_strstrip(whole);
        if (*line == '\0' || *line == '#') {
            continue;
        }
        if (begins_sentence(line, indented)) {
            char *words = strchr(line, '=') + 1;
            words += strspn(words, BLANKS);
            line[key_length(line)] = '\0';
            for (char *at = line; *at != '\0'; at++) {
                *at = g_ascii_isupper(*at) ? g_ascii_tolower(*at) : *at;
            }
            struct sentence *const added =
                ARENA_PUSH(arena, into->sentences, into->count);
            *added = (struct sentence){line, words, file, number};
            open = added;
            open_end = words + strlen(words);
        } else if (indented && open != NULL) {
            const size_t length = strlen(line);
            if (open_end > open->text) {
                *open_end++ = ' ';
            }
            open_end = (char *)memmove(open_end, line, length + 1) + length;
        } else {
            return FAIL(fault,
                        "%s:%d: expected \"key = sentence\"; indent a line that "
                        "continues the one above",
                        file, number);
        }
    }
    return true;
}

static bool index_keys(struct arena *arena, struct templates *templates,
                       struct fault *fault)
{
    templates->keys = (struct name_table){.arena = arena};
    name_table_expect(&templates->keys, (size_t)templates->count);
    for (int32_t i = 0; i < templates->count; i++) {
        const struct sentence *again = &templates->sentences[i];
        const int32_t earlier = name_table_add(
            &templates->keys, string_bytes(again->key), ref_to(REF_NOTHING, i));
        if (earlier != NONE) {
            const struct sentence *first = &templates->sentences[earlier];
            return FAIL(fault, "%s:%d: %s is already set at %s:%d", again->file,
                        again->line, again->key, first->file, first->line);
        }
    }
    return true;
}

static struct sentence *sentence_for(const struct templates *templates, const char *key)
{
    const int32_t index =
        name_table_find(&templates->keys, REF_NOTHING, string_bytes(key));
    return index == NONE ? NULL : &templates->sentences[index];
}

static bool read_built_in(struct arena *arena, struct templates *into,
                          struct fault *fault)
{
    for (const struct asset *asset = assets; asset->path != NULL; asset++) {
        if (string_starts_with(asset->path, "templates/") &&
            string_ends_with(asset->path, ".txt") &&
            !read_sentences(arena, asset->path, asset->data, into, fault)) {
            return false;
        }
    }
    return index_keys(arena, into, fault);
}

static bool read_file(struct arena *arena, const char *path, struct templates *into,
                      struct fault *fault)
{
    struct bytes raw;
    if (!file_read(arena, path, LIMIT_TEMPLATE_FILE, &raw, fault)) {
        return false;
    }
    const char *content = decode_file(arena, path, raw, fault);
    return content != NULL && read_sentences(arena, path, content, into, fault);
}

static int is_template_file(const struct dirent *entry)
{
    const char *extension = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && extension != NULL &&
           strcasecmp(extension, ".txt") == 0;
}

bool templates_list(struct arena *arena, const char *folder, const char ***names,
                    int32_t *count, struct fault *fault)
{
    struct dirent **entries = NULL;
    const int found = scandir(folder, &entries, is_template_file, alphasort);
    *count = 0;
    if (found < 0) {
        return errno == ENOENT || FAIL(fault, "%s: %s", folder, strerror(errno));
    }
    *names = ARENA_ARRAY(arena, const char *, found);
    for (; *count < found; ++*count) {
        (*names)[*count] = arena_string(arena, entries[*count]->d_name);
        free(entries[*count]);
    }
    free(entries);
    return true;
}

static bool read_folder(struct arena *arena, const char *folder, struct templates *into,
                        struct fault *fault)
{
    const char **names = NULL;
    int32_t count = 0;
    bool read = templates_list(arena, folder, &names, &count, fault);
    for (int32_t i = 0; read && i < count; i++) {
        read = read_file(arena, string_format(arena, "%s/%s", folder, names[i]), into,
                         fault);
    }
    return read && index_keys(arena, into, fault);
}

static bool override(struct templates *templates, const struct sentence *sentence,
                     struct fault *fault)
{
    struct sentence *built_in = sentence_for(templates, sentence->key);
    if (built_in == NULL) {
        return FAIL(fault, "%s:%d: no sentence has the key %s", sentence->file,
                    sentence->line, sentence->key);
    }
    if (sentence->text[0] == '\0') {
        return FAIL(fault, "%s:%d: %s is empty", sentence->file, sentence->line,
                    sentence->key);
    }
    if (!placeholders_check(sentence, built_in, fault)) {
        return false;
    }
    *built_in = *sentence;
    return true;
}

const struct templates *templates_load(struct arena *arena, const char *folder,
                                       struct fault *fault)
{
    struct templates *templates = ARENA_NEW(arena, struct templates);
    struct templates overrides = {0};
    if (!read_built_in(arena, templates, fault) ||
        (folder != NULL && !read_folder(arena, folder, &overrides, fault))) {
        return NULL;
    }
    for (int32_t i = 0; i < overrides.count; i++) {
        if (!override(templates, &overrides.sentences[i], fault)) {
            return NULL;
        }
    }
    return templates;
}

const struct templates *templates_variant(struct arena *arena,
                                          const struct templates *templates,
                                          const char *prefix)
{
    struct templates *variant = ARENA_NEW(arena, struct templates);
    *variant = *templates;
    variant->sentences = arena_copy(arena, templates->sentences,
                                    (size_t)templates->count, sizeof(struct sentence));
    for (int32_t i = 0; i < templates->count; i++) {
        const struct sentence *sentence = &templates->sentences[i];
        struct sentence *replaced =
            string_starts_with(sentence->key, prefix)
                ? sentence_for(variant, sentence->key + strlen(prefix))
                : NULL;
        if (replaced != NULL) {
            replaced->text = sentence->text;
        }
    }
    return variant;
}

const struct sentence *templates_find(const struct templates *templates,
                                      const char *key)
{
    return sentence_for(templates, key);
}

const struct sentence *templates_all(const struct templates *templates, int32_t *count)
{
    *count = templates->count;
    return templates->sentences;
}
