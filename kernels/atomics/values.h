// How many loads a work-item keeps in flight, if it has that many to make.
#define LOADS 8

// A value is a word that gives a bin and an addend. With no data to read, its index stands in for it.
#if READ_DATA
static uint word_at(global const uint* data, uint index) {
    return data[index];
}

static uint addend_of(uint word) {
    return 1 + (word & 3);
}

static uint bin_of(uint word) {
    return (word >> 2) % BINS;
}
#else
static uint word_at(global const uint* data, uint index) {
    return index;
}

static uint addend_of(uint word) {
    return 1;
}

static uint bin_of(uint word) {
    return word % BINS;
}
#endif

// A work-group takes a contiguous share of the values, and its work-items step through that side by side.
static uint first_index(uint per_item) {
    return (uint)get_group_id(0) * (uint)get_local_size(0) * per_item + (uint)get_local_id(0);
}

static uint end_index(uint count) {
    return min(count, ((uint)get_group_id(0) + 1) * (uint)get_local_size(0) * PER_ITEM);
}

// In these two, all work-items make the same passes: PoCL 3.1 fails to compile a loop that only the first one enters.
static void clear_counters(local uint* counters, uint count) {
#pragma unroll 1
    for (uint first = 0; first < count; first += get_local_size(0)) {
        const uint counter = first + get_local_id(0);
        if (counter < count)
            counters[counter] = 0;
    }
}

static void hand_in(global uint* sums, local const uint* counters, uint slots) {
#pragma unroll 1
    for (uint first = 0; first < BINS; first += get_local_size(0)) {
        const uint bin = first + get_local_id(0);
        if (bin < BINS) {
            uint total = 0;
            for (uint slot = 0; slot < slots; ++slot)
                total += counters[bin * slots + slot];
            atomic_add(&sums[bin], total);
        }
    }
}
