/* Writes, without end, the 60 bits from which each die is cut: both streams of every
 * turn of one game after another. The argument picks the first game's seed. */
#include <stdio.h>

#include "daemon/match/chain.h"

enum { ROLLS_A_TURN = 250, BYTES_A_PAIR = 15 };

static bool write_turn(const struct roller *roller)
{
    unsigned char bytes[ROLLS_A_TURN][BYTES_A_PAIR];
    for (int32_t i = 0; i < ROLLS_A_TURN; i++) {
        const uint64_t open = roller_draw(roller, STREAM_OPEN, i + 1);
        const uint64_t secret = roller_draw(roller, STREAM_SECRET, i + 1);
        const uint64_t words[] = {open | secret << 60U, secret >> 4U};
        for (unsigned at = 0; at < BYTES_A_PAIR; at++) {
            bytes[i][at] = (unsigned char)(words[at / 8] >> (at % 8 * 8));
        }
    }
    return fwrite(bytes, sizeof bytes, 1, stdout) == 1;
}

static bool write_game(const struct digest *seed)
{
    struct arena *arena = arena_new();
    const struct key_chain *chain = chain_new(arena, seed);
    struct turn_hashes hashes = {.stamp = chain->keys[0]};
    bool written = true;
    for (int32_t turn = 0; written && turn <= LIMIT_TURNS; turn++) {
        const struct digest secret = chain_secret(chain, turn);
        hashes =
            chain_hashes(arena, &chain->keys[turn], &secret, &hashes.stamp, "", "");
        struct roller roller = roller_open(&hashes, &secret);
        written = write_turn(&roller);
        roller_close(&roller);
    }
    arena_free(arena);
    return written;
}

int main(int argc, char **argv)
{
    struct digest seed = digest_of(string_bytes(argc > 1 ? argv[1] : ""));
    while (write_game(&seed)) {
        seed = digest_of(string_bytes(seed.hex));
    }
    return 0;
}
