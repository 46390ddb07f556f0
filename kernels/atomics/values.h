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

static uint end_index(uint per_item, uint count) {
    return min(count, ((uint)get_group_id(0) + 1) * (uint)get_local_size(0) * per_item);
}
