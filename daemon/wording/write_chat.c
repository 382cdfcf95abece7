#include "daemon/wording/write_chat.h"

#include <string.h>

#include "daemon/wording/plain.h"

#define BULLET "\xE2\x80\xA2 "
#define ELLIPSIS "\xE2\x80\xA6"

struct chat_writer {
    struct text out;
    enum chat_markup markup;
};

static size_t units_of(char byte)
{
    const uint8_t value = (uint8_t)byte;
    return (size_t)((value & 0xC0U) != 0x80U) + (value >= 0xF0U);
}

size_t chat_length(const char *text)
{
    size_t length = 0;
    for (; *text != '\0'; text++) {
        length += units_of(*text);
    }
    return length;
}

size_t chat_offset(const char *text, size_t length)
{
    size_t offset = 0;
    for (; text[offset] != '\0' && units_of(text[offset]) <= length; offset++) {
        length -= units_of(text[offset]);
    }
    return offset;
}

static void add_character(struct chat_writer *chat, char c)
{
    static const char *const entities[UINT8_MAX + 1] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;"};
    if (chat->markup == CHAT_SLACK && entities[(uint8_t)c] != NULL) {
        text_add(&chat->out, entities[(uint8_t)c]);
        return;
    }
    if (chat->markup == CHAT_DISCORD && strchr("\\`*_~|[]<>#", c) != NULL) {
        text_add_char(&chat->out, '\\');
    }
    text_add_char(&chat->out, c);
    text_add(&chat->out, c == '@' ? WORD_JOINER : "");
}

static void add_between(struct chat_writer *chat, const char *before, const char *words,
                        const char *after)
{
    if (words == NULL) {
        return;
    }
    text_add(&chat->out, before);
    for (const char *c = plain_inert(chat->out.arena, words); *c != '\0'; c++) {
        add_character(chat, *c);
    }
    text_add(&chat->out, after);
}

static void add_item(struct chat_writer *chat, const struct item *item)
{
    const bool has_markup = chat->markup == CHAT_DISCORD;
    add_between(chat, BULLET, item->text, "");
    add_between(chat, " \"", item->quote, "\"");
    for (int32_t i = 0; i < item->handful_count; i++) {
        add_between(chat, has_markup ? " *" : " ",
                    plain_handful(chat->out.arena, &item->handfuls[i]),
                    has_markup ? ".*" : ".");
    }
    add_between(chat, " ", item->note, "");
    text_add_char(&chat->out, '\n');
}

static void add_block(struct chat_writer *chat, const struct block *block)
{
    const bool is_heading =
        block->kind == BLOCK_HEADING || block->kind == BLOCK_SUBHEADING;
    const char *const stars = is_heading && chat->markup == CHAT_DISCORD ? "**" : "";
    text_add(&chat->out, is_heading && chat->out.length > 0 ? "\n" : "");
    add_between(chat, stars, block->text, stars);
    text_add(&chat->out, block->text != NULL ? "\n" : "");
    for (int32_t i = 0; i < block->item_count; i++) {
        add_item(chat, &block->items[i]);
    }
}

const char *write_chat(struct arena *arena, const struct document *document,
                       enum chat_markup markup, size_t most)
{
    struct chat_writer chat = {text_new(arena), markup};
    for (int32_t i = 0; i < document->block_count; i++) {
        add_block(&chat, &document->blocks[i]);
    }
    text_truncate(&chat.out, chat.out.length > 0 ? chat.out.length - 1 : 0);
    if (chat_length(chat.out.data) > most) {
        text_truncate(&chat.out, chat_offset(chat.out.data, most - 1));
        text_add(&chat.out, ELLIPSIS);
    }
    return chat.out.data;
}
