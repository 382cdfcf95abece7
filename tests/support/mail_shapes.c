#include "tests/support/mail_shapes.h"

#include <string.h>

#define MIXED "Content-Type: multipart/mixed; boundary=b\n\n"
#define HTML "Content-Type: text/html\n\n"

void text_repeat(struct text *text, const char *piece, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(text, piece);
    }
}

static struct text start(struct arena *arena, const char *rest)
{
    struct text text = text_new(arena);
    text_addf(&text, "From: ann@example.test\n%s", rest);
    return text;
}

static struct bytes fill(struct text *text, const char *piece, size_t length)
{
    text_repeat(text, piece, (length - text->length) / strlen(piece));
    text_repeat(text, " ", length - text->length);
    return text_bytes(text);
}

struct bytes mail_with_picture(struct arena *arena, size_t bytes)
{
    struct text text = start(arena, MIXED "--b\n\nready\n--b\nContent-Type: image/png\n"
                                          "Content-Transfer-Encoding: base64\n\n");
    return fill(
        &text,
        "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAEUlEQVR4nGPQSzmKFTEMLQkA\n",
        bytes);
}

struct bytes mail_with_quotes(struct arena *arena, size_t bytes)
{
    struct text text = start(arena, "\nready\n");
    return fill(&text,
                "1st move 24,18\n\nOn 10 March 2026 at 18:05, Umpire "
                "<ref@example.test> wrote:\n"
                "> The Grenadiers fired on the 2nd, and missed.\n> 2nd move 7,7\n",
                bytes);
}

struct bytes mail_with_header(struct arena *arena, size_t bytes)
{
    struct text text = start(arena, "References:");
    fill(&text, "\n <turn@example.test>", bytes - 1);
    text_add(&text, "\n\nready\n");
    return text_bytes(&text);
}

struct bytes mail_with_html(struct arena *arena, size_t bytes)
{
    struct text text = start(arena, HTML);
    const size_t length = text.length + bytes;
    text_add(&text, "ready");
    return fill(&text,
                "<p class=MsoNormal><span style='font-size:11.0pt;font-family:Calibri'>"
                "1st move 24,18<o:p></o:p></span></p>\n",
                length);
}

struct bytes mail_with_depth(struct arena *arena, size_t depth)
{
    struct text text = start(arena, "");
    for (size_t i = 0; i < depth; i++) {
        text_addf(&text, "Content-Type: multipart/mixed; boundary=b%zu\n\n--b%zu\n", i,
                  i);
    }
    text_add(&text, "\nready\n");
    return text_bytes(&text);
}

struct bytes mail_with_parts(struct arena *arena, size_t parts)
{
    struct text text = start(arena, MIXED);
    text_repeat(&text, "--b\nContent-Type: text/plain\n\nready\n", parts);
    text_add(&text, "--b--\n");
    return text_bytes(&text);
}

struct bytes mail_with_html_depth(struct arena *arena, size_t depth)
{
    struct text text = start(arena, HTML);
    text_repeat(&text, "<div>", depth);
    text_add(&text, "ready<br>");
    return text_bytes(&text);
}
