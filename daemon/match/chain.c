#include "daemon/match/chain.h"

#include <stdio.h>
#include <string.h>

enum { MESSAGE_SIZE = 2 * DIGEST_DIGITS + 1 };

struct key_chain *chain_up_to(struct arena *arena, const struct digest *seed,
                              int32_t turn, const struct digest *key)
{
    struct key_chain *const chain = ARENA_NEW(arena, struct key_chain);
    *chain =
        (struct key_chain){*seed, ARENA_ARRAY(arena, struct digest, turn + 1), turn};
    chain->keys[turn] = *key;
    digest_chain_back(chain->keys, (size_t)turn + 1);
    return chain;
}

struct key_chain *chain_new(struct arena *arena, const struct digest *seed)
{
    const struct digest last = digest_keyed(seed, string_bytes("chain"));
    return chain_up_to(arena, seed, LIMIT_TURNS, &last);
}

struct digest chain_secret(const struct key_chain *chain, int32_t turn)
{
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "secret %d", turn);
    return digest_keyed(&chain->seed, string_bytes(message));
}

struct digest chain_seal(struct arena *arena, const struct digest *secret,
                         const char *orders)
{
    return digest_keyed(secret,
                        string_bytes(string_format(arena, "orders\n%s", orders)));
}

/* The two digests are of one length, so all that follows them is the salt. */
struct digest stamp_after(struct arena *arena, const struct digest *previous_stamp,
                          const struct digest *seal, const char *salt)
{
    return digest_of(string_bytes(
        string_format(arena, "%s%s%s", previous_stamp->hex, seal->hex, salt)));
}

struct turn_hashes chain_hashes(struct arena *arena, const struct digest *key,
                                const struct digest *secret,
                                const struct digest *previous_stamp, const char *orders,
                                const char *salt)
{
    const struct digest seal = chain_seal(arena, secret, orders);
    return (struct turn_hashes){*key, seal,
                                stamp_after(arena, previous_stamp, &seal, salt)};
}

static struct keyed_hash *stream_open(const struct digest *key,
                                      const struct digest *stamp)
{
    char message[MESSAGE_SIZE];
    snprintf(message, sizeof message, "dice %s", stamp->hex);
    const struct digest dice = digest_keyed(key, string_bytes(message));
    return keyed_hash_open(&dice);
}

struct roller roller_open(const struct turn_hashes *hashes, const struct digest *secret)
{
    return (struct roller){{
        [STREAM_OPEN] = stream_open(&hashes->key, &hashes->stamp),
        [STREAM_SECRET] = secret == NULL ? NULL : stream_open(secret, &hashes->stamp),
    }};
}

void roller_close(struct roller *roller)
{
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        keyed_hash_close(roller->streams[stream]);
        roller->streams[stream] = NULL;
    }
}

uint64_t roller_draw(const struct roller *roller, enum stream stream, int32_t number)
{
    /* Written backward by hand: snprintf would cost a fifth of the whole roll. */
    static const char prefix[] = {'r', 'o', 'l', 'l', ' '};
    char message[MESSAGE_SIZE];
    size_t start = sizeof message;
    for (int32_t rest = number; rest > 0; rest /= 10) {
        message[--start] = (char)('0' + rest % 10);
    }
    start -= sizeof prefix;
    memcpy(message + start, prefix, sizeof prefix);

    unsigned char sum[DIGEST_BYTES];
    keyed_hash_of(roller->streams[stream],
                  (struct bytes){message + start, sizeof message - start}, sum);
    uint64_t sixteen_digits = 0;
    for (size_t i = 0; i < sizeof sixteen_digits; i++) {
        sixteen_digits = sixteen_digits << 8U | sum[i];
    }
    return sixteen_digits >> 4U;
}

int32_t roller_roll(const struct roller *roller, enum stream stream, int32_t number,
                    int32_t sides)
{
    return (int32_t)(roller_draw(roller, stream, number) % (uint64_t)sides) + 1;
}

static int32_t roll(void *context, enum stream stream, int32_t number, int32_t sides)
{
    return roller_roll(context, stream, number, sides);
}

struct dice roller_as_dice(struct roller *roller)
{
    return (struct dice){roll, roller};
}
