// The same blocks as `scalar` reads, with smaller teams that load LOAD_WORDS words at a time.
#include "random.h"

#if LOAD_WORDS == 4
typedef uint4 chunk;
#elif LOAD_WORDS == 2
typedef uint2 chunk;
#else
typedef uint chunk;
#endif

kernel void tuned(global chunk* restrict out, global const chunk* restrict data, uint teams, uint block_words,
                  uint blocks, uint iterations) {
    const uint block_chunks = block_words / LOAD_WORDS;
    const uint item = get_global_id(0);
    const uint team = item / block_chunks;
    if (team >= teams)
        return;
    global const chunk* lane = data + item % block_chunks;
    uint request = team * iterations;
    chunk folded = 0;
    // All four loads are issued before the first is needed.
    for (uint batch = 0; batch < iterations / 4; ++batch, request += 4) {
        const chunk a = lane[(size_t)random_below(blocks, request) * block_chunks];
        const chunk b = lane[(size_t)random_below(blocks, request + 1) * block_chunks];
        const chunk c = lane[(size_t)random_below(blocks, request + 2) * block_chunks];
        const chunk d = lane[(size_t)random_below(blocks, request + 3) * block_chunks];
        folded ^= a ^ b ^ c ^ d;
    }
    for (uint left = 0; left < iterations % 4; ++left)
        folded ^= lane[(size_t)random_below(blocks, request + left) * block_chunks];
    out[item] = folded;
}
