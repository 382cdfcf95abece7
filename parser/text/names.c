#include "parser/text/names.h"

#include <utf8proc.h>

#include "parser/text/spelling.h"

struct name_slot {
    struct bytes name; /* no data: the slot is free */
    struct ref ref;
};

static size_t wide_letter_length(const char *folded)
{
    const char *end = folded;
    const utf8proc_category_t category = utf8proc_category(utf8_take(&end, '?'));
    const bool is_letter =
        category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    return is_letter ? (size_t)(end - folded) : 0;
}

static inline size_t letter_length(const char *folded)
{
    if ((uint8_t)*folded < 0x80) {
        return is_digit(*folded) || (*folded >= 'a' && *folded <= 'z');
    }
    return wide_letter_length(folded);
}

size_t name_letter_length(const char *folded)
{
    return letter_length(folded);
}

void name_key_add(struct text *key, struct bytes folded)
{
    /* A stop stands for a gap, or for the one before the text. */
    char *end = text_room(key, folded.length + 1);
    bool follows_digit = key->length > 0 && is_digit(end[-1]);
    bool parted = true;
    for (const char *at = folded.data; at < folded.data + folded.length;) {
        const size_t length = letter_length(at);
        if (length > 0 && parted && follows_digit && is_digit(*at)) {
            *end++ = '.';
        }
        if (length > 0 || *at == ',' || *at == ';' || *at == ':') {
            follows_digit = is_digit(*at);
            *end++ = *at;
        }
        at++;
        for (size_t i = 1; i < length; i++) {
            *end++ = *at++;
        }
        parted = length == 0;
    }
    text_written(key, end);
}

char *name_key(struct arena *arena, const char *name)
{
    const struct bytes folded = string_bytes(spelling_fold(arena, name));
    struct text key = text_new(arena);
    name_key_add(&key, folded);
    return text_done(&key);
}

static int32_t index_after(char letter, struct bytes key)
{
    enum { MOST_DIGITS = 6 };
    if (key.length < 2 || key.length > 1 + MOST_DIGITS || key.data[0] != letter) {
        return NONE;
    }
    int32_t number = 0;
    for (size_t i = 1; i < key.length; i++) {
        if (!is_digit(key.data[i])) {
            return NONE;
        }
        number = number * 10 + (key.data[i] - '0');
    }
    return number - 1;
}

int32_t name_marker_index(struct bytes key)
{
    return index_after('m', key);
}

int32_t name_contact_index(struct bytes key)
{
    return index_after('e', key);
}

static uint64_t mixed(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32U;
}

/* Eight bytes at a time, since the keys of sentences are long and much looked up. */
uint64_t name_hash(struct bytes name)
{
    uint64_t hash = name.length;
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= name.length; at += sizeof word) {
        memcpy(&word, name.data + at, sizeof word);
        hash = mixed(hash, word);
    }
    for (word = 0; at < name.length; at++) {
        word = word << 8U | (uint8_t)name.data[at];
    }
    return mixed(mixed(hash, word), 0);
}

/* A name's kinds share one run of slots, so that one search finds them all. */
static struct name_slot *slot_for(const struct name_table *table, enum ref_kind kind,
                                  struct bytes name)
{
    for (uint64_t hash = name_hash(name);; hash++) {
        struct name_slot *slot = &table->slots[hash & (table->capacity - 1)];
        if (!slot->name.data ||
            (slot->ref.kind == kind && bytes_equal(slot->name, name))) {
            return slot;
        }
    }
}

void name_table_expect(struct name_table *table, size_t count)
{
    if (2 * count <= table->capacity) {
        return;
    }
    const struct name_table old = *table;
    for (table->capacity = 64; table->capacity < 2 * count;) {
        table->capacity *= 2;
    }
    table->slots = ARENA_ARRAY(table->arena, struct name_slot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].name.data) {
            *slot_for(table, old.slots[i].ref.kind, old.slots[i].name) = old.slots[i];
        }
    }
}

int32_t name_table_add(struct name_table *table, struct bytes name, struct ref ref)
{
    if (table->count * 2 >= table->capacity) {
        name_table_expect(table, 3 * table->count + 1);
    }
    struct name_slot *slot = slot_for(table, ref.kind, name);
    if (slot->name.data) {
        return slot->ref.index;
    }
    *slot = (struct name_slot){name, ref};
    table->count++;
    return NONE;
}

int32_t name_table_find(const struct name_table *table, enum ref_kind kind,
                        struct bytes name)
{
    const struct name_slot *slot =
        table->count > 0 ? slot_for(table, kind, name) : NULL;
    return slot && slot->name.data ? slot->ref.index : NONE;
}

int32_t name_table_find_among(const struct name_table *table, uint32_t kinds,
                              struct bytes name)
{
    struct ref found = {REF_NOTHING, NONE};
    for (uint64_t hash = name_hash(name); table->count > 0; hash++) {
        const struct name_slot *slot = &table->slots[hash & (table->capacity - 1)];
        if (!slot->name.data) {
            break;
        }
        if ((kinds >> slot->ref.kind & 1U) != 0 && slot->ref.kind >= found.kind &&
            bytes_equal(slot->name, name)) {
            found = slot->ref;
        }
    }
    return found.index;
}
