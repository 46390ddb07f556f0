// Does the work of `blocked`, but asks for every value before it is needed, so that the multiply-adds seldom wait.
#include "tiles.h"

// Odd rows run backwards. Each multiply-add then shares an operand with the one before, which a GPU need not read again.
static void accumulate(float sums[ITEM_M][ITEM_N], const Operands* step) {
#pragma unroll
    for (uint m = 0; m < ITEM_M; ++m) {
        if (m % 2 == 0) {
#pragma unroll
            for (int n = 0; n < ITEM_N; ++n)
                sums[m][n] = fma(step->down[m], step->across[n], sums[m][n]);
        } else {
#pragma unroll
            for (int n = ITEM_N - 1; n >= 0; --n)
                sums[m][n] = fma(step->down[m], step->across[n], sums[m][n]);
        }
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
pipelined(global float* restrict c, global const float* restrict a, global const float* restrict b, uint size) {
    local chunk a_tiles[2][TILE_K * A_PITCH / WIDTH];
    local chunk b_tiles[2][B_CHUNKS];
    const uint x = BLOCK_X, y = BLOCK_Y;
    float sums[ITEM_M][ITEM_N];
    clear(sums);

    Share share;
    Operands steps[2];
    fetch(&share, a, b, size, 0);
    publish(&share, a_tiles[0], b_tiles[0]);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_step(&steps[0], a_tiles[0] + y, b_tiles[0] + x, 0);

    // Each round takes two tiles, so that every address in local memory is known to the compiler.
    for (uint start = 0; start < size; start += 2 * TILE_K) {
#pragma unroll
        for (uint now = 0; now < 2; ++now) {
            const uint next = 1 - now;
            if (now == 0 || start + 2 * TILE_K < size)
                fetch(&share, a, b, size, start + (now + 1) * TILE_K);
#pragma unroll
            for (uint k = 0; k < TILE_K - 1; ++k) {
                // The fetch has had time to arrive, and these stores have time to finish before the barrier.
                if (k == TILE_K - 3)
                    publish(&share, a_tiles[next], b_tiles[next]);
                read_step(&steps[(k + 1) % 2], a_tiles[now] + y, b_tiles[now] + x, k + 1);
                accumulate(sums, &steps[k % 2]);
            }
            // The last step is already in registers, so there is work at hand right after the barrier.
            barrier(CLK_LOCAL_MEM_FENCE);
            read_step(&steps[0], a_tiles[next] + y, b_tiles[next] + x, 0);
            accumulate(sums, &steps[1]);
        }
    }

    // A wide store would tie the sums to neighbouring registers, where they compete with the operands for the same
    // register banks. `volatile` keeps the compiler from merging these stores.
#pragma unroll
    for (uint m = 0; m < ITEM_M; ++m) {
        volatile global float* row = c + ROW(m) * size;
#pragma unroll
        for (uint n = 0; n < ITEM_N; ++n) {
            if (WHOLE_TILES || (ROW(m) < size && COLUMN(n) < size))
                row[COLUMN(n)] = sums[m][n];
        }
    }
}
