#include "values.h"

// Neighbouring work-items add to different copies of a counter, so fewer of them collide.
kernel void local_slots(global uint* sums, global const uint* data, uint count, uint per_item, local uint* counters) {
    clear_counters(counters, BINS * SLOTS);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint slot = (uint)get_local_id(0) % SLOTS;
    const uint end = end_index(per_item, count);
#pragma unroll 1
    for (uint index = first_index(per_item); index < end; index += get_local_size(0)) {
        const uint word = word_at(data, index);
        atomic_add(&counters[bin_of(word) * SLOTS + slot], addend_of(word));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    hand_in(sums, counters, SLOTS);
}
