// Work-items read down the first column of a local table whose rows are `pitch` words apart. In each round a work-item
// reads READS rows, starting one row further down than in the round before. `sharing` neighbours start at the same row.
#define STARTS 64
#define READS 16

kernel void read_column(global uint* out, global const uint* column, uint items, uint rounds, uint sharing, uint pitch,
                        local uint* table) {
    for (uint row = get_local_id(0); row < STARTS + READS; row += get_local_size(0))
        table[row * pitch] = column[row];
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint i = get_global_id(0);
    if (i >= items)
        return;
    const uint start = i / sharing;
    uint sum = i;
    for (uint round = 0; round < rounds; ++round) {
        local const uint* first = table + (start + round) % STARTS * pitch;
        uint window = 0;
#pragma unroll
        for (uint row = 0; row < READS; ++row)
            window += first[row * pitch];
        sum = 3 * sum + window;
    }
    out[i] = sum;
}

kernel void reference(global uint* out, global const uint* column, uint items, uint rounds, uint sharing) {
    const uint i = get_global_id(0);
    if (i >= items)
        return;
    uint sum = i;
    for (uint round = 0; round < rounds; ++round) {
        sum *= 3;
        for (uint row = 0; row < READS; ++row)
            sum += column[(i / sharing + round) % STARTS + row];
    }
    out[i] = sum;
}
