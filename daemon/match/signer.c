#include "daemon/match/signer.h"

#include <string.h>

#include <glib.h>
#include <late/signing.h>

#include "daemon/match/digest.h"
#include "daemon/os/files.h"

enum { KEY_FILE_LIMIT = 4096 };

#define PEM_BEGIN "-----BEGIN PRIVATE KEY-----"
#define PEM_END "-----END PRIVATE KEY-----"

/* RFC 8410 gives a bare Ed25519 key one encoding: these bytes, and then the secret.
 * OpenSSL's reader would first set itself up, which takes as long as a small command.
 */
static const uint8_t KEY_PREFIX[] = {0x30, 0x2e, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06,
                                     0x03, 0x2b, 0x65, 0x70, 0x04, 0x22, 0x04, 0x20};

struct public_key {
    uint8_t bytes[ED25519_KEY_SIZE];
    char hex[2 * ED25519_KEY_SIZE + 1];
};

struct signer {
    struct arena *arena;
    uint8_t secret[ED25519_KEY_SIZE];
    struct public_key *public_key; /* filled on first use, which loads a library */
};

bool signer_create(const char *path, struct fault *fault)
{
    struct digest secret;
    if (!digest_random(&secret, fault)) {
        return false;
    }
    uint8_t key[sizeof KEY_PREFIX + ED25519_KEY_SIZE];
    memcpy(key, KEY_PREFIX, sizeof KEY_PREFIX);
    hex_read(secret.hex, key + sizeof KEY_PREFIX, ED25519_KEY_SIZE);
    g_autofree char *encoded = g_base64_encode(key, sizeof key);
    g_autofree char *pem =
        g_strconcat(PEM_BEGIN "\n", encoded, "\n" PEM_END "\n", NULL);
    return file_write(path, string_bytes(pem), 0600, fault);
}

static bool take_secret(struct signer *signer, const char *pem)
{
    const char *const begin = strstr(pem, PEM_BEGIN);
    const char *const body = begin == NULL ? "" : begin + strlen(PEM_BEGIN);
    const char *const end = strstr(body, PEM_END);
    if (end == NULL) {
        return false;
    }
    gsize length = 0;
    g_autofree guchar *key = g_base64_decode(
        arena_substring(signer->arena, body, (size_t)(end - body)), &length);
    if (length != sizeof KEY_PREFIX + ED25519_KEY_SIZE ||
        memcmp(key, KEY_PREFIX, sizeof KEY_PREFIX) != 0) {
        return false;
    }
    memcpy(signer->secret, key + sizeof KEY_PREFIX, ED25519_KEY_SIZE);
    return true;
}

static bool load(struct signer *signer, const char *path, struct fault *fault)
{
    struct bytes pem;
    return file_read(signer->arena, path, KEY_FILE_LIMIT, &pem, fault) &&
           (take_secret(signer, pem.data) ||
            FAIL(fault, "%s does not hold an Ed25519 private key", path));
}

static const struct public_key *public_key_of(const struct signer *signer)
{
    struct public_key *const key = signer->public_key;
    if (key->hex[0] == '\0') {
        ed25519_sha512_public_key(key->bytes, signer->secret);
        hex_write(key->bytes, sizeof key->bytes, key->hex);
    }
    return key;
}

struct signer *signer_open(const char *path, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct signer *const signer = ARENA_NEW(arena, struct signer);
    signer->arena = arena;
    signer->public_key = ARENA_NEW(arena, struct public_key);
    if (!load(signer, path, fault)) {
        signer_close(signer);
        return NULL;
    }
    return signer;
}

void signer_close(struct signer *signer)
{
    if (signer != NULL) {
        arena_free(signer->arena);
    }
}

const char *signer_public_key(const struct signer *signer)
{
    return public_key_of(signer)->hex;
}

const char *signer_sign(struct arena *arena, const struct signer *signer,
                        struct bytes message)
{
    uint8_t signature[ED25519_SIGNATURE_SIZE];
    ed25519_sha512_sign(public_key_of(signer)->bytes, signer->secret, message.length,
                        (const uint8_t *)message.data, signature);
    char *const hex = ARENA_ARRAY(arena, char, 2 * sizeof signature + 1);
    hex_write(signature, sizeof signature, hex);
    return hex;
}

bool signature_holds(const char *public_key, struct bytes message,
                     const char *signature)
{
    uint8_t key_bytes[ED25519_KEY_SIZE];
    uint8_t signature_bytes[ED25519_SIGNATURE_SIZE];
    return hex_read(public_key, key_bytes, sizeof key_bytes) &&
           hex_read(signature, signature_bytes, sizeof signature_bytes) &&
           ed25519_sha512_verify(key_bytes, message.length,
                                 (const uint8_t *)message.data, signature_bytes) == 1;
}
