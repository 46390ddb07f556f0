// c = a * b for square matrices, stored row by row.

kernel void naive(global float* c, global const float* a, global const float* b, uint size) {
    const uint column = get_global_id(0);
    const uint row = get_global_id(1);
    if (row >= size || column >= size)
        return;
    float sum = 0;
    for (uint k = 0; k < size; ++k)
        sum = fma(a[row * size + k], b[k * size + column], sum);
    c[row * size + column] = sum;
}

kernel void tiled(global float* c, global const float* a, global const float* b, uint size) {
    local float a_tile[SIDE][SIDE];
    local float b_tile[SIDE][SIDE];
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
    const uint column = get_global_id(0);
    const uint row = get_global_id(1);
    float sum = 0;
    for (uint start = 0; start < size; start += SIDE) {
        a_tile[y][x] = row < size && start + x < size ? a[row * size + start + x] : 0;
        b_tile[y][x] = start + y < size && column < size ? b[(start + y) * size + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint k = 0; k < SIDE; ++k)
            sum = fma(a_tile[y][k], b_tile[k][x], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < size && column < size)
        c[row * size + column] = sum;
}

kernel void reference(global float* c, global const float* a, global const float* b, uint size) {
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row >= size || column >= size)
        return;
    global const float* across = a + row * size;
    global const float* down = b + column;
    float sum = 0;
    for (uint left = size; left > 0; --left, ++across, down += size)
        sum += *across * *down;
    c[row * size + column] = sum;
}
