#include "daemon/referee/core/token.h"

#include <ctype.h>
#include <inttypes.h>
#include <nettle/memops.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "daemon/match/digest.h"
#include "rules/base/ref.h"

#define PREFIX "fp"
#define LINK_PREFIX "fw"

enum { HEAD_SIZE = 64, MOST_DIGITS = 9 };

static void write_head(const struct reply_token *token, char head[static HEAD_SIZE])
{
    snprintf(head, HEAD_SIZE, PREFIX "%" PRId64 "x%dx%dx%s", token->game, token->seat,
             token->turn, token->stamp);
}

static struct digest signed_head(const char *head, const char *key)
{
    const struct digest secret = digest_of(string_bytes(key));
    return digest_keyed(&secret, string_bytes(head));
}

static struct digest signature_of(const struct reply_token *token, const char *key)
{
    char head[HEAD_SIZE];
    write_head(token, head);
    return signed_head(head, key);
}

const char *token_write(struct arena *arena, const char *key, int64_t game,
                        int32_t seat, int32_t turn, const char *stamp)
{
    struct reply_token token = {.game = game, .seat = seat, .turn = turn};
    snprintf(token.stamp, sizeof token.stamp, "%.*s", TOKEN_STAMP_DIGITS, stamp);
    char head[HEAD_SIZE];
    write_head(&token, head);
    const struct digest signature = signature_of(&token, key);
    return string_format(arena, "%s%.*s", head, TOKEN_SIGNATURE_DIGITS, signature.hex);
}

bool token_is_signed(const struct reply_token *token, const char *key)
{
    const struct digest expected = signature_of(token, key);
    return memeql_sec(expected.hex, token->signature, TOKEN_SIGNATURE_DIGITS) != 0;
}

/* Digits and the x after them. */
static bool read_number(const char **at, int32_t *number)
{
    int digits = 0;
    for (*number = 0; digits < MOST_DIGITS && is_digit(**at); ++*at) {
        *number = *number * 10 + (**at - '0');
        digits++;
    }
    return digits > 0 && tolower((unsigned char)*(*at)++) == 'x';
}

static bool read_hex(const char **at, char *hex, size_t digits)
{
    for (size_t i = 0; i < digits; i++, ++*at) {
        if (!isxdigit((unsigned char)**at)) {
            return false;
        }
        hex[i] = (char)tolower((unsigned char)**at);
    }
    hex[digits] = '\0';
    return true;
}

/* Gives the token's length, or 0. */
static size_t read_token(const char *start, struct reply_token *token)
{
    if (tolower((unsigned char)*start) != PREFIX[0] ||
        strncasecmp(start, PREFIX, strlen(PREFIX)) != 0) {
        return 0;
    }
    const char *at = start + strlen(PREFIX);
    int32_t game = 0;
    const bool whole = read_number(&at, &game) && read_number(&at, &token->seat) &&
                       read_number(&at, &token->turn) &&
                       read_hex(&at, token->stamp, TOKEN_STAMP_DIGITS) &&
                       read_hex(&at, token->signature, TOKEN_SIGNATURE_DIGITS);
    token->game = game;
    return whole ? (size_t)(at - start) : 0;
}

bool token_find(const char **text, struct reply_token *token)
{
    for (; **text != '\0'; ++*text) {
        const size_t length = read_token(*text, token);
        if (length > 0) {
            *text += length;
            return true;
        }
    }
    return false;
}

static void write_link_head(int64_t game, int32_t seat, char head[static HEAD_SIZE])
{
    snprintf(head, HEAD_SIZE, LINK_PREFIX "%" PRId64 "x%dx", game, seat - NONE);
}

const char *link_token_write(struct arena *arena, const char *key, int64_t game,
                             int32_t seat)
{
    char head[HEAD_SIZE];
    write_link_head(game, seat, head);
    const struct digest signature = signed_head(head, key);
    return string_format(arena, "%s%.*s", head, LINK_SIGNATURE_DIGITS, signature.hex);
}

bool link_token_is_signed(const struct link_token *token, const char *key)
{
    char head[HEAD_SIZE];
    write_link_head(token->game, token->seat, head);
    const struct digest expected = signed_head(head, key);
    return memeql_sec(expected.hex, token->signature, LINK_SIGNATURE_DIGITS) != 0;
}

/* Gives the token's length, or 0. */
static size_t read_link_token(const char *start, struct link_token *token)
{
    if (strncasecmp(start, LINK_PREFIX, strlen(LINK_PREFIX)) != 0) {
        return 0;
    }
    const char *at = start + strlen(LINK_PREFIX);
    int32_t game = 0;
    int32_t reader = 0;
    const bool whole = read_number(&at, &game) && read_number(&at, &reader) &&
                       read_hex(&at, token->signature, LINK_SIGNATURE_DIGITS);
    token->game = game;
    token->seat = reader + NONE;
    return whole ? (size_t)(at - start) : 0;
}

bool link_token_read(const char *text, struct link_token *token)
{
    const size_t length = read_link_token(text, token);
    return length > 0 && text[length] == '\0';
}

/* The length of the secret that begins here, or 0. The public's link is no secret. */
static size_t secret_length(const char *text)
{
    struct link_token link;
    const size_t length = read_link_token(text, &link);
    return length > 0 && link.seat != NONE ? length
                                           : read_token(text, &(struct reply_token){0});
}

const char *tokens_blot(struct arena *arena, const char *text)
{
    struct text blotted = text_new(arena);
    while (*text != '\0') {
        const size_t length = secret_length(text);
        if (length > 0) {
            text_add(&blotted, "...");
            text += length;
        } else {
            text_add_char(&blotted, *text++);
        }
    }
    return blotted.data;
}
