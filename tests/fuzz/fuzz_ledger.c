#include "parser/ledger.h"
#include "tests/fuzz/fuzz.h"

static void require_digest(const char *digest)
{
    require(strlen(digest) == 64 && strspn(digest, "0123456789abcdef") == 64,
            "a digest is 64 hex digits");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena *const arena = arena_new();
    struct ledger ledger;
    struct fault fault = {""};
    if (ledger_read(arena, (struct bytes){(const char *)data, size}, &ledger, &fault)) {
        require_digest(ledger.commitment);
        for (int32_t i = 0; i < ledger.turn_count; i++) {
            require_digest(ledger.turns[i].key);
            require_digest(ledger.turns[i].stamp);
        }
    } else {
        require(fault.message[0] != '\0', "a refusal names its cause");
    }
    arena_free(arena);
    return 0;
}
