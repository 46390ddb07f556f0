// Each work-group copies a table of 16 rows into local memory. In every round a work-item sums one column, and moves on
// to the next. Neighbours read neighbouring columns, so no two meet in a bank.
#define ROWS 16
#define COLUMNS (256 / WIDTH)

kernel void sum_columns(global WIDE(uint)* sums, global const WIDE(uint)* table, uint rounds) {
    local WIDE(uint) copy[ROWS * COLUMNS];
    for (uint i = get_local_id(0); i < ROWS * COLUMNS; i += get_local_size(0))
        copy[i] = table[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    WIDE(uint) even = 0, odd = 0;
    for (uint round = 0; round < rounds; ++round) {
        local const WIDE(uint)* column = copy + ((uint)get_local_id(0) + round) % COLUMNS;
#pragma unroll
        for (int row = 0; row < ROWS; row += 2) {
            even += column[row * COLUMNS];
            odd += column[(row + 1) * COLUMNS];
        }
    }
    sums[get_global_id(0)] = even + odd;
}

// A work-item for each word of one group's output, which every group must repeat.
kernel void columns_reference(global uint* sums, global const uint* table, uint rounds, uint groups) {
    const uint word = get_global_id(0);
    uint sum = 0;
    for (uint round = 0; round < rounds; ++round) {
        for (uint row = 0; row < ROWS; ++row)
            sum += table[row * COLUMNS * WIDTH + (word + round * WIDTH) % (COLUMNS * WIDTH)];
    }
    for (uint group = 0; group < groups; ++group)
        sums[group * get_global_size(0) + word] = sum;
}
