// A team of `block_words` neighbouring work-items reads `iterations` blocks and folds them with XOR.
#include "random.h"

kernel void scalar(global uint* out, global const uint* data, uint teams, uint block_words, uint blocks,
                   uint iterations) {
    const uint item = get_global_id(0);
    const uint team = item / block_words;
    if (team >= teams)
        return;
    global const uint* lane = data + item % block_words;
    uint folded = 0;
    for (uint step = 0; step < iterations; ++step)
        folded ^= lane[(size_t)random_below(blocks, team * iterations + step) * block_words];
    out[item] = folded;
}

// Each request falls at random within a stretch of its own, and the stretches follow one another in memory.
kernel void sorted(global uint* out, global const uint* data, uint teams, uint block_words, uint blocks,
                   uint iterations, uint jitter, uint team_advance, uint step_advance) {
    const uint item = get_global_id(0);
    const uint team = item / block_words;
    if (team >= teams)
        return;
    global const uint* lane = data + item % block_words;
    uint folded = 0;
    for (uint step = 0; step < iterations; ++step) {
        const uint place = team * team_advance + step * step_advance + random_below(jitter, team * iterations + step);
        folded ^= lane[(size_t)scaled(place, blocks) * block_words];
    }
    out[item] = folded;
}

// The flaw: no local id reaches the words of a block beyond the work-group's size. A team that spans several groups
// reads the block's start several times, from the cache, and is credited with the whole block.
kernel void naive(global uint* out, global const uint* data, uint teams, uint block_words, uint blocks,
                  uint iterations) {
    const uint item = get_global_id(0);
    const uint team = item / block_words;
    if (team >= teams)
        return;
    global const uint* lane = data + (uint)get_local_id(0) % block_words;
    uint state = team;
    uint folded = 0;
    for (uint step = 0; step < iterations; ++step) {
        state = state * 1664525u + 1013904223u;
        folded ^= lane[(size_t)(state % blocks) * block_words];
    }
    out[item] = folded;
}

kernel void reference(global uint* out, global const uint* data, uint teams, uint block_words, uint blocks,
                      uint iterations) {
    const ulong word = get_global_id(0);
    if (word >= (ulong)teams * block_words)
        return;
    const ulong first = word / block_words * iterations;
    uint folded = 0;
    for (ulong request = first; request < first + iterations; ++request) {
        const ulong block = random_below(blocks, (uint)request);
        folded ^= data[block * block_words + word % block_words];
    }
    out[word] = folded;
}

kernel void sorted_reference(global uint* out, global const uint* data, uint teams, uint block_words, uint blocks,
                             uint iterations, uint jitter, uint team_advance, uint step_advance) {
    const ulong word = get_global_id(0);
    if (word >= (ulong)teams * block_words)
        return;
    const ulong team = word / block_words;
    uint folded = 0;
    for (ulong step = 0; step < iterations; ++step) {
        const ulong stretch = team * team_advance + step * step_advance;
        const ulong place = (stretch + random_below(jitter, (uint)(team * iterations + step))) % (1ul << 32);
        const ulong block = place * blocks / (1ul << 32);
        folded ^= data[block * block_words + word % block_words];
    }
    out[word] = folded;
}
