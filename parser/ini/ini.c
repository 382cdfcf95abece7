/* Sections and keys. ini_values.c reads the values. */
#include "parser/ini/ini.h"

#include <stdio.h>
#include <string.h>
#include <glib.h>

#include "parser/text/spelling.h"

struct reader {
    struct arena *arena;
    struct ini *ini;
    int32_t line;
    bool headless; /* a key has come before any heading */
    struct fault_list *faults;
    struct fault *fault;
};

static size_t wide_blank_at(const char *at)
{
    static const char *const wide[] = {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009",
                                       "\u200B", "\u200E", "\u202F", "\u3000"};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (string_starts_with(at, wide[i])) {
            return strlen(wide[i]);
        }
    }
    return 0;
}

static inline size_t blank_at(const char *at)
{
    return (uint8_t)*at >= 0x80 ? wide_blank_at(at) : *at == ' ' || *at == '\t';
}

static char *trim(char *string)
{
    while (blank_at(string) > 0) {
        string += blank_at(string);
    }
    char *end = string + strlen(string);
    /* A wide blank is known only from its start, so go back to where none can be. */
    while (end > string && ((uint8_t)end[-1] >= 0x80 || blank_at(end - 1) > 0)) {
        end--;
    }
    for (char *at = end; *at;) {
        const size_t blank = blank_at(at);
        at += blank > 0 ? blank : 1;
        end = blank > 0 ? end : at;
    }
    *end = '\0';
    return string;
}

static bool is_comment(const char *string)
{
    return *string == ';' || *string == '#' || string_starts_with(string, "//");
}

static bool ends_here(const char *rest)
{
    while (blank_at(rest) > 0) {
        rest += blank_at(rest);
    }
    return *rest == '\0' || is_comment(rest);
}

/* What stands between quotes that enclose all of `value` but a comment, or NULL. */
static char *unquote(char *value)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"},
                                           {"‘", "’"},   {"„", "“"}, {"«", "»"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (string_starts_with(value, pairs[i][0])) {
            char *inside = value + strlen(pairs[i][0]);
            char *close = strstr(inside, pairs[i][1]);
            if (close && ends_here(close + strlen(pairs[i][1]))) {
                *close = '\0';
                return inside;
            }
        }
    }
    return NULL;
}

/* A comment follows a blank. "Hill #3" has none: there the sign means "number". */
static char *clean_value(char *value)
{
    char *quoted = unquote(value);
    if (quoted) {
        return quoted;
    }
    bool after_blank = true;
    for (char *at = value; *at;) {
        const bool numbers = at[0] == '#' && is_digit(at[1]);
        if (after_blank && (*at == ';' || *at == '#') && !numbers) {
            *at = '\0';
            break;
        }
        const size_t blank = blank_at(at);
        after_blank = blank > 0;
        at += after_blank ? blank : 1;
    }
    return trim(value);
}

char *ini_item(struct arena *arena, const char *start, size_t length)
{
    char *item = trim(arena_substring(arena, start, length));
    char *quoted = unquote(item);
    item = quoted ? trim(quoted) : item;
    char *end = item;
    for (const char *at = item; *at;) {
        const size_t blank = blank_at(at);
        if (blank == 0) {
            *end++ = *at++;
            continue;
        }
        at += blank;
        if (blank_at(at) == 0) {
            *end++ = ' ';
        }
    }
    *end = '\0';
    return item;
}

char *ini_keyword(struct arena *arena, const char *word)
{
    char *keyword = g_strdelimit(spelling_fold(arena, word), " _", '-');
    keyword[strlen(keyword) - string_ends_with(keyword, ".")] = '\0';
    return keyword;
}

static bool refuse_line(const struct reader *reader, const char *line,
                        const char *cause)
{
    fault_set(reader->fault, "%s:%d: %s: " SHOWN, reader->ini->file, reader->line,
              cause, line);
    return fault_list_add(reader->faults, reader->fault);
}

static bool read_heading(struct reader *reader, char *line)
{
    char *close = line + strcspn(line, "]");
    const bool garbled = *close && !ends_here(close + 1);
    char *open = line + (*line == '[');
    if ((open == line || !*close) &&
        !refuse_line(reader, line,
                     open == line ? "this heading lacks its opening ["
                                  : "this heading lacks its closing ]")) {
        return false;
    }
    if (garbled && !refuse_line(reader, line, "a heading needs a line to itself")) {
        return false;
    }
    char *kind = ini_item(reader->arena, open, (size_t)(close - open));
    char *name = kind + strcspn(kind, " :");
    if (*name) {
        *name++ = '\0';
    }
    struct ini *ini = reader->ini;
    *ARENA_PUSH(reader->arena, ini->sections, ini->section_count) =
        (struct ini_section){
            .arena = reader->arena,
            .file = ini->file,
            .kind = ini_keyword(reader->arena, kind),
            .name = ini_item(reader->arena, name, strlen(name)),
            .line = reader->line,
            .faults = reader->faults,
            .garbled = garbled,
        };
    return true;
}

/* A line that is not understood is never shown, since it may be a password. */
static bool read_entry(struct reader *reader, char *line)
{
    char *sign = line + strcspn(line, "=:");
    if (*sign == '\0' || sign == line) {
        if (reader->ini->section_count > 0) {
            struct ini_section *last =
                &reader->ini->sections[reader->ini->section_count - 1];
            *ARENA_PUSH(reader->arena, last->unread, last->unread_count) =
                ini_keyword(reader->arena, line);
        }
        fault_set(reader->fault,
                  "%s:%d: expected \"key = value\" or a [heading]; a value stays on "
                  "one line, and a comment starts with ; or #",
                  reader->ini->file, reader->line);
        return fault_list_add(reader->faults, reader->fault);
    }
    *sign = '\0';
    if (reader->ini->section_count == 0) {
        const bool is_told = reader->headless;
        reader->headless = true;
        return is_told ||
               refuse_line(reader, line, "this key comes before any [heading]");
    }
    struct ini_section *section =
        &reader->ini->sections[reader->ini->section_count - 1];
    const char *verbatim = trim(sign + 1);
    *ARENA_PUSH(reader->arena, section->entries, section->entry_count) =
        (struct ini_entry){
            .key = ini_keyword(reader->arena, line),
            .value = clean_value(arena_string(reader->arena, verbatim)),
            .verbatim = verbatim,
            .line = reader->line,
        };
    return true;
}

/* "seat red" is a key without its sign, unless it follows a gap as headings do. */
static bool is_bare_heading(struct arena *arena, const char *line,
                            const char *const *kinds, bool after_gap)
{
    return !strpbrk(line, "=:") && (after_gap || string_ends_with(line, "]")) &&
           g_strv_contains(
               kinds,
               ini_keyword(arena, arena_substring(arena, line, strcspn(line, " ]"))));
}

bool ini_read(struct arena *arena, const char *file, const char *text, struct ini *ini,
              struct fault *fault)
{
    return ini_read_listing(arena, file, text, (const char *const[]){NULL}, ini, NULL,
                            fault);
}

bool ini_read_listing(struct arena *arena, const char *file, const char *text,
                      const char *const *kinds, struct ini *ini,
                      struct fault_list *faults, struct fault *fault)
{
    *ini = (struct ini){.file = file};
    struct reader reader = {
        .arena = arena, .ini = ini, .faults = faults, .fault = fault};
    bool after_gap = true;
    for (char *rest = arena_string(arena, text); rest;) {
        char *line = trim(strsep(&rest, "\n"));
        reader.line++;
        if (*line == '\0' || is_comment(line)) {
            after_gap = true;
            continue;
        }
        const bool is_heading =
            *line == '[' || is_bare_heading(arena, line, kinds, after_gap);
        after_gap = false;
        if (!(is_heading ? read_heading(&reader, line) : read_entry(&reader, line))) {
            return false;
        }
    }
    return true;
}

void ini_keep_to(struct ini *ini, int32_t revision,
                 const struct ini_addition *additions)
{
    bool lacks_any = false;
    for (const struct ini_addition *row = additions; row && row->kind; row++) {
        lacks_any |= row->since > revision;
    }
    for (int32_t i = 0; i < ini->section_count; i++) {
        ini->sections[i].additions = lacks_any ? additions : NULL;
        ini->sections[i].revision = revision;
    }
}

bool ini_knows(const struct ini_section *section, const char *key, const char *word)
{
    for (const struct ini_addition *row = section->additions; row && row->kind; row++) {
        if (row->since > section->revision && string_equals(row->kind, section->kind) &&
            (!row->key || (key && string_equals(row->key, key))) &&
            (!row->word || (word && string_equals(row->word, word)))) {
            return false;
        }
    }
    return true;
}

bool ini_only_kinds(const struct ini *ini, const char *const *kinds,
                    struct fault *fault)
{
    for (int32_t i = 0; i < ini->section_count; i++) {
        struct ini_section *section = &ini->sections[i];
        if (g_strv_contains(kinds, section->kind) && ini_knows(section, NULL, NULL)) {
            continue;
        }
        if (!INI_NOTE(section, NULL, fault, "unknown section [" SHOWN "]%s",
                      section->kind,
                      spelling_advice(section->arena, section->kind, kinds))) {
            return false;
        }
        size_t count = 0;
        while (kinds[count]) {
            count++;
        }
        const char *meant = spelling_nearest(section->kind, kinds, count);
        section->kind = meant && ini_knows(section, NULL, NULL) ? meant : "";
    }
    return true;
}

bool ini_single(const struct ini *ini, const char *kind, struct ini_section **section,
                struct fault *fault)
{
    *section = NULL;
    for (int32_t i = 0; i < ini->section_count; i++) {
        struct ini_section *found = &ini->sections[i];
        if (!string_equals(found->kind, kind)) {
            continue;
        }
        if (*found->name && !INI_NOTE(found, NULL, fault, "[%s] takes no name", kind)) {
            return false;
        }
        if (!*section) {
            *section = found;
            continue;
        }
        (*section)->garbled = true; /* what it lacks may be in the other */
        if (!INI_NOTE(found, NULL, fault, "[%s] was already given on line %d", kind,
                      (*section)->line)) {
            return false;
        }
    }
    return true;
}

/* The first entry for `key` after `last`, which may be NULL. */
static struct ini_entry *next_entry(const struct ini_section *section, const char *key,
                                    const struct ini_entry *last)
{
    for (int32_t i = last ? (int32_t)(last - section->entries) + 1 : 0;
         i < section->entry_count; i++) {
        if (string_equals(section->entries[i].key, key)) {
            return ini_knows(section, key, NULL) ? &section->entries[i] : NULL;
        }
    }
    return NULL;
}

static bool has_unused_entry(const struct ini_section *section)
{
    for (int32_t i = 0; i < section->entry_count; i++) {
        if (!section->entries[i].used) {
            return true;
        }
    }
    return false;
}

/* The keys serve only to suggest what an unused entry may have meant. */
static void note_asked(struct ini_section *section, const char *key)
{
    if (!has_unused_entry(section)) {
        return;
    }
    for (int32_t i = 0; i < section->asked_count; i++) {
        if (string_equals(section->asked[i], key)) {
            return;
        }
    }
    if (ini_knows(section, key, NULL)) {
        *ARENA_PUSH(section->arena, section->asked, section->asked_count) = key;
    }
}

bool ini_find(struct ini_section *section, const char *key,
              const struct ini_entry **entry, struct fault *fault)
{
    note_asked(section, key);
    struct ini_entry *first = next_entry(section, key, NULL);
    *entry = first;
    if (!first) {
        return true;
    }
    first->used = true;
    for (struct ini_entry *again = next_entry(section, key, first); again;
         again = next_entry(section, key, again)) {
        again->used = true;
        fault_set(fault, "%s:%d: \"%s\" was already given on line %d", section->file,
                  again->line, key, first->line);
        if (!fault_list_add(section->faults, fault)) {
            return false;
        }
    }
    return true;
}

void ini_paragraphs(struct ini_section *section, const char *key, const char **text)
{
    note_asked(section, key);
    struct text joined = text_new(section->arena);
    const char *separator = "";
    for (struct ini_entry *entry = next_entry(section, key, NULL); entry;
         entry = next_entry(section, key, entry)) {
        entry->used = true;
        text_addf(&joined, "%s%s", separator, entry->value);
        separator = "\n";
        *text = joined.data;
    }
}

bool ini_has(const struct ini_section *section, const char *key)
{
    return next_entry(section, key, NULL) != NULL;
}

static const char *heading_of(const struct ini_section *section)
{
    return string_format(section->arena, "[%s%s" SHOWN "]", section->kind,
                         *section->name ? " " : "", section->name);
}

static bool refuse_key(const struct ini_section *section, struct ini_entry *entry,
                       const char *const *known, struct fault *fault)
{
    entry->faulty = true;
    fault_set(fault, "%s:%d: unknown key \"" SHOWN "\" in %s%s", section->file,
              entry->line, entry->key, heading_of(section),
              spelling_advice(section->arena, entry->key, known));
    return fault_list_add(section->faults, fault);
}

/* An entry that nobody has asked for, and whose key is a slip for this one; or NULL. */
static struct ini_entry *misspelling_of(const struct ini_section *section,
                                        const char *key)
{
    for (int32_t i = 0; i < section->entry_count; i++) {
        if (!section->entries[i].used &&
            spelling_nearest(section->entries[i].key, &key, 1)) {
            return &section->entries[i];
        }
    }
    return NULL;
}

static bool may_be_unread(const struct ini_section *section, const char *key)
{
    bool may = section->garbled;
    for (int32_t i = 0; i < section->unread_count; i++) {
        may |= string_starts_with(section->unread[i], key);
    }
    return may;
}

bool ini_doubts(const struct ini_section *section, const char *key)
{
    const struct ini_entry *entry = next_entry(section, key, NULL);
    return entry ? entry->faulty
                 : may_be_unread(section, key) || misspelling_of(section, key);
}

bool ini_require(const struct ini_section *section, const char *key,
                 struct fault *fault)
{
    if (ini_has(section, key)) {
        return true;
    }
    struct ini_entry *slip = misspelling_of(section, key);
    if (slip) {
        return refuse_key(section, slip, (const char *const[]){key, NULL}, fault);
    }
    return may_be_unread(section, key) ||
           INI_NOTE(section, NULL, fault, "%s needs a line \"%s = ...\"",
                    heading_of(section), key);
}

bool ini_finish(const struct ini_section *section, struct fault *fault)
{
    for (int32_t i = 0; i < section->entry_count; i++) {
        if (!section->entries[i].used && !section->entries[i].faulty) {
            const char **known =
                ARENA_ARRAY(section->arena, const char *, section->asked_count + 1);
            for (int32_t k = 0; k < section->asked_count; k++) {
                known[k] = section->asked[k];
            }
            if (!refuse_key(section, &section->entries[i], known, fault)) {
                return false;
            }
        }
    }
    return true;
}

void ini_fault(const struct ini_section *section, const char *key, struct fault *fault,
               const char *format, ...)
{
    char cause[FAULT_SIZE * 2]; /* longer than a fault, which is cut with more care */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const struct ini_entry *entry = key ? next_entry(section, key, NULL) : NULL;
    fault_set(fault, "%s:%d: %s", section->file, entry ? entry->line : section->line,
              cause);
}

bool ini_go_on(const struct ini_section *section, const char *key,
               const struct fault *fault)
{
    struct ini_entry *entry = key ? next_entry(section, key, NULL) : NULL;
    if (entry) {
        entry->faulty = true;
    }
    return fault_list_add(section->faults, fault);
}
