// A work-group of TILE x ROWS work-items moves one tile, ROWS rows at a time.
#define PITCH (TILE + PAD)
#define PASSES ((TILE + ROWS - 1) / ROWS)

kernel void tiled(global float* restrict out, global const float* restrict in, uint size, local float* tile) {
    const uint x = get_local_id(0);
    // Neighbouring work-groups write neighbouring tiles.
    const uint top = get_group_id(0) * TILE;
    const uint left = get_group_id(1) * TILE;

    // Clamping in place of a branch lets all the loads start before the first one arrives.
    float values[PASSES];
#pragma unroll
    for (uint pass = 0; pass < PASSES; ++pass) {
        const uint y = pass * ROWS + get_local_id(1);
        values[pass] = in[min(top + y, size - 1) * size + min(left + x, size - 1)];
    }
#pragma unroll
    for (uint pass = 0; pass < PASSES; ++pass) {
        const uint y = pass * ROWS + get_local_id(1);
        if (TILE % ROWS == 0 || y < TILE)
            tile[y * PITCH + x] = values[pass];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint pass = 0; pass < PASSES; ++pass) {
        const uint y = pass * ROWS + get_local_id(1);
        if ((TILE % ROWS == 0 || y < TILE) && left + y < size && top + x < size)
            out[(left + y) * size + top + x] = tile[x * PITCH + y];
    }
}
