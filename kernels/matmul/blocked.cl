#include "tiles.h"

static void multiply(float sums[ITEM_M][ITEM_N], local const chunk* a_first, local const chunk* b_first) {
#pragma unroll
    for (uint k = 0; k < TILE_K; ++k) {
        Operands step;
        read_step(&step, a_first, b_first, k);
#pragma unroll
        for (uint m = 0; m < ITEM_M; ++m) {
#pragma unroll
            for (uint n = 0; n < ITEM_N; ++n)
                sums[m][n] = fma(step.down[m], step.across[n], sums[m][n]);
        }
    }
}

static void store(global float* matrix, uint size, uint row, uint column, const float* floats) {
#if WHOLE_TILES
    *(global chunk*)(matrix + row * size + column) = PACK(floats);
#else
#pragma unroll
    for (uint i = 0; i < WIDTH; ++i) {
        if (row < size && column + i < size)
            matrix[row * size + column + i] = floats[i];
    }
#endif
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
blocked(global float* restrict c, global const float* restrict a, global const float* restrict b, uint size) {
    local chunk a_tiles[STAGES][TILE_K * A_PITCH / WIDTH];
    local chunk b_tiles[STAGES][B_CHUNKS];
    const uint x = BLOCK_X, y = BLOCK_Y;
    float sums[ITEM_M][ITEM_N];
    clear(sums);

    Share share;
    if (STAGES == 2)
        fetch(&share, a, b, size, 0);
    for (uint start = 0; start < size; start += TILE_K) {
        const uint stage = start / TILE_K % STAGES;
        if (STAGES == 1)
            fetch(&share, a, b, size, start);
        publish(&share, a_tiles[stage], b_tiles[stage]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (STAGES == 2 && start + TILE_K < size)
            fetch(&share, a, b, size, start + TILE_K);
        multiply(sums, a_tiles[stage] + y, b_tiles[stage] + x);
#if STAGES == 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }

#pragma unroll
    for (uint m = 0; m < ITEM_M; ++m) {
#pragma unroll
        for (uint n = 0; n < ITEM_N; n += WIDTH)
            store(c, size, ROW(m), COLUMN(n), sums[m] + n);
    }
}
