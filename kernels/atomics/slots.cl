#include "values.h"

// Neighbouring work-items add to different copies of a counter, so fewer of them collide.
static void add_to_slot(local uint* counters, uint word) {
    atomic_add(&counters[bin_of(word) * SLOTS + (uint)get_local_id(0) % SLOTS], addend_of(word));
}

kernel void local_slots(global uint* sums, global const uint* data, uint count, local uint* counters) {
    clear_counters(counters, BINS * SLOTS);
    barrier(CLK_LOCAL_MEM_FENCE);

    // Whole batches first, whose loads do not wait for one another.
    const uint size = get_local_size(0);
    const uint end = end_index(count);
    uint index = first_index(PER_ITEM);
    for (; PER_ITEM >= LOADS && index + (LOADS - 1) * size < end; index += LOADS * size) {
        uint words[LOADS];
#pragma unroll
        for (uint load = 0; load < LOADS; ++load)
            words[load] = word_at(data, index + load * size);
#pragma unroll
        for (uint load = 0; load < LOADS; ++load)
            add_to_slot(counters, words[load]);
    }
#pragma unroll
    for (uint left = 0; left < (PER_ITEM < LOADS ? PER_ITEM : LOADS); ++left, index += size) {
        if (index < end)
            add_to_slot(counters, word_at(data, index));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    hand_in(sums, counters, SLOTS);
}
