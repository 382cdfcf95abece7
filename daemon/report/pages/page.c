#include "daemon/report/pages/page.h"

#include <string.h>

#include "daemon/os/assets.h"
#include "daemon/report/pages/squeeze.h"
#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

/* `families` is a list such as " page. pad.". The verbs carry their own labels. */
static json_t *words_of(const struct wording *wording, const char *families)
{
    int32_t count = 0;
    const struct sentence *sentences = templates_all(wording->templates, &count);
    json_t *words = json_object();
    while (*families++ == ' ') {
        const size_t length = strcspn(families, " ");
        for (int32_t i = 0; i < count; i++) {
            const char *key = sentences[i].key;
            if (strncmp(key, families, length) == 0 &&
                !string_starts_with(key, "pad.verb.")) {
                member_set(words, key, words_json(wording->arena, sentences[i].text));
            }
        }
        families += length;
    }
    return words;
}

/* In a script element only "</" and "<!" mean anything, and JSON has "<" only in
 * strings. */
static void add_json(struct text *out, const char *json)
{
    while (*json != '\0') {
        const size_t length = strcspn(json, "<");
        text_add_bytes(out, json, length);
        json += length;
        if (*json == '<') {
            json++;
            text_add(out, *json == '/' || *json == '!' ? "\\u003c" : "<");
        }
    }
}

static const char *page_file(struct arena *arena, const char *name)
{
    return asset_find(string_format(arena, "templates/pages/%s", name))->data;
}

static void add_slot(const struct wording *wording, const struct page *page,
                     const char *slot, struct text *out)
{
    struct arena *arena = wording->arena;
    if (string_equals(slot, "title")) {
        html_add_escaped(out, plain_line(arena, page->title));
    } else if (string_starts_with(slot, "say ")) {
        html_add_escaped(out, plain_line(arena, SAY(wording, slot + strlen("say "))));
    } else if (string_equals(slot, "data")) {
        add_json(out, json_written(arena, json_incref(page->data), JSON_COMPACT));
    } else if (string_starts_with(slot, "words ")) {
        add_json(out, json_written(arena, words_of(wording, slot + strlen("words")),
                                   JSON_COMPACT));
    } else if (string_equals(slot, "ledger")) {
        add_json(out, page->ledger != NULL ? page->ledger : "null");
    } else if (string_ends_with(slot, ".js")) {
        squeeze_script(out, page_file(arena, slot));
    } else if (string_ends_with(slot, ".css")) {
        squeeze_style(out, page_file(arena, slot));
    } else {
        text_add(out, page_file(arena, slot));
    }
}

const char *page_written(const struct wording *wording, const struct page *page)
{
    struct arena *arena = wording->arena;
    struct text out = text_new(arena);
    const char *rest = page_file(arena, page->file);
    for (const char *open = strstr(rest, "{{"); open != NULL;
         open = strstr(rest, "{{")) {
        const size_t length = strcspn(open + 2, "}");
        text_add_bytes(&out, rest, (size_t)(open - rest));
        add_slot(wording, page, arena_substring(arena, open + 2, length), &out);
        rest = open + length + strlen("{{}}");
    }
    text_add(&out, rest);
    json_decref(page->data);
    return out.data;
}
