#include "values.h"

kernel void global_counter(global uint* sums, global const uint* data, uint count) {
    const uint end = end_index(count);
    for (uint index = first_index(PER_ITEM); index < end; index += get_local_size(0)) {
        const uint word = word_at(data, index);
        atomic_add(&sums[bin_of(word)], addend_of(word));
    }
}

kernel void tree(global uint* sums, global const uint* data, uint count, local uint* partial) {
    const uint item = get_local_id(0);
    const uint end = end_index(count);
    for (uint bin = 0; bin < BINS; ++bin) {
        uint own = 0;
        for (uint index = first_index(PER_ITEM); index < end; index += get_local_size(0)) {
            const uint word = word_at(data, index);
            own += bin_of(word) == bin ? addend_of(word) : 0;
        }
        partial[item] = own;
        barrier(CLK_LOCAL_MEM_FENCE);

        // Rounding the half up suits any size of work-group.
        for (uint left = get_local_size(0); left > 1; left = (left + 1) / 2) {
            if (item < left / 2)
                partial[item] += partial[item + (left + 1) / 2];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (item == 0)
            atomic_add(&sums[bin], partial[0]);
    }
}

// A few bins fit in registers. Many do not, but then work-items seldom meet in the same local counter.
#define PRIVATE_BINS (BINS <= 4 ? BINS : 0)

static void add_word(uint word, uint* own, local uint* counters) {
    if (PRIVATE_BINS == 0)
        atomic_add(&counters[bin_of(word)], addend_of(word));
#pragma unroll
    for (int bin = 0; bin < PRIVATE_BINS; ++bin)
        own[bin] += bin_of(word) == bin ? addend_of(word) : 0;
}

static uint4 four_words_at(global const uint* data, uint quad) {
    return READ_DATA ? ((global const uint4*)data)[quad] : 4 * quad + (uint4)(0, 1, 2, 3);
}

kernel void tuned(global uint* sums, global const uint* restrict data, uint count, local uint* counters) {
    const uint size = get_local_size(0);
    clear_counters(counters, BINS);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint own[4] = {0, 0, 0, 0};
    if ((get_group_id(0) + 1) * size * PER_ITEM <= count) {
        uint quad = first_index(PER_ITEM / 4);
        for (uint batch = 0; batch < PER_ITEM / (4 * LOADS); ++batch) {
#pragma unroll
            for (int load = 0; load < LOADS; ++load, quad += size) {
                const uint4 words = four_words_at(data, quad);
                add_word(words.x, own, counters);
                add_word(words.y, own, counters);
                add_word(words.z, own, counters);
                add_word(words.w, own, counters);
            }
        }
    } else {
        // The last work-group's share is not full.
        for (uint index = first_index(PER_ITEM); index < count; index += size)
            add_word(word_at(data, index), own, counters);
    }
#pragma unroll
    for (int bin = 0; bin < PRIVATE_BINS; ++bin)
        atomic_add(&counters[bin], own[bin]);
    barrier(CLK_LOCAL_MEM_FENCE);

    hand_in(sums, counters, 1);
}
