#include "daemon/match/digest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include <glib.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>

/* Nettle's: OpenSSL takes longer to start than a small command does, and through its
 * EVP a die costs twice as much. */
struct keyed_hash {
    struct hmac_sha256_ctx hmac;
};

void hex_write(const unsigned char *bytes, size_t length, char *hex)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < length; i++) {
        hex[2 * i] = digits[bytes[i] >> 4U];
        hex[2 * i + 1] = digits[bytes[i] & 0xFU];
    }
    hex[2 * length] = '\0';
}

bool hex_read(const char *hex, unsigned char *bytes, size_t length)
{
    if (strlen(hex) != 2 * length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        const int high = g_ascii_xdigit_value(hex[2 * i]);
        const int low = g_ascii_xdigit_value(hex[2 * i + 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        bytes[i] = (unsigned char)(high * 16 + low);
    }
    return true;
}

static struct digest digest_from(const unsigned char sum[DIGEST_BYTES])
{
    struct digest digest;
    hex_write(sum, DIGEST_BYTES, digest.hex);
    return digest;
}

struct digest digest_of(struct bytes content)
{
    unsigned char sum[DIGEST_BYTES];
    struct sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, content.length, (const uint8_t *)content.data);
    sha256_digest(&context, sizeof sum, sum);
    return digest_from(sum);
}

void digest_chain_back(struct digest *links, size_t count)
{
    for (size_t i = count - 1; i > 0; i--) {
        links[i - 1] = digest_of((struct bytes){links[i].hex, DIGEST_DIGITS});
    }
}

struct keyed_hash *keyed_hash_open(const struct digest *key)
{
    struct keyed_hash *const hash = allocated(malloc(sizeof *hash));
    hmac_sha256_set_key(&hash->hmac, DIGEST_DIGITS, (const uint8_t *)key->hex);
    return hash;
}

void keyed_hash_of(struct keyed_hash *hash, struct bytes message,
                   unsigned char sum[DIGEST_BYTES])
{
    hmac_sha256_update(&hash->hmac, message.length, (const uint8_t *)message.data);
    hmac_sha256_digest(&hash->hmac, DIGEST_BYTES, sum);
}

void keyed_hash_close(struct keyed_hash *hash)
{
    free(hash);
}

struct digest digest_keyed(const struct digest *key, struct bytes message)
{
    unsigned char sum[DIGEST_BYTES];
    struct keyed_hash *const hash = keyed_hash_open(key);
    keyed_hash_of(hash, message, sum);
    keyed_hash_close(hash);
    return digest_from(sum);
}

bool digest_equals(const struct digest *a, const struct digest *b)
{
    return memeql_sec(a->hex, b->hex, DIGEST_DIGITS) != 0;
}

bool digest_read(const char *written, struct digest *digest)
{
    unsigned char sum[DIGEST_BYTES];
    if (!hex_read(written, sum, DIGEST_BYTES)) {
        return false;
    }
    *digest = digest_from(sum);
    return true;
}

bool digest_random(struct digest *digest, struct fault *fault)
{
    unsigned char random[DIGEST_BYTES];
    if (getentropy(random, sizeof random) != 0) {
        return FAIL(fault, "the system gave no random bytes: %s", strerror(errno));
    }
    *digest = digest_from(random);
    return true;
}
