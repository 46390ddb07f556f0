#include "values.h"

// Neighbouring work-items add to different copies of a counter, so fewer of them collide.
kernel void local_slots(global uint* sums, global const uint* data, uint count, uint per_item, local uint* counters) {
    const uint item = get_local_id(0);
    const uint size = get_local_size(0);
#pragma unroll 1
    for (uint counter = item; counter < BINS * SLOTS; counter += size)
        counters[counter] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint end = end_index(per_item, count);
    for (uint index = first_index(per_item); index < end; index += size) {
        const uint word = word_at(data, index);
        atomic_add(&counters[bin_of(word) * SLOTS + item % SLOTS], addend_of(word));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
    for (uint bin = item; bin < BINS; bin += size) {
        uint total = 0;
        for (uint slot = 0; slot < SLOTS; ++slot)
            total += counters[bin * SLOTS + slot];
        atomic_add(&sums[bin], total);
    }
}
