kernel void rows(global float* out, global const float* in, int length) {
    local float tile[32][32];
    const int x = get_local_id(0), y = get_local_id(1);
    for (int row = y; row < 32; row += 8)
        tile[row][x] = in[get_global_id(0) + row];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 32; ++k)
        sum += tile[y][k] * tile[k][x];
    out[get_global_id(1) * 1024 + get_global_id(0)] = sum;
}

kernel void padded_rows(global float* out, global const float* in, int length) {
    local float tile[32][33];
    const int x = get_local_id(0), y = get_local_id(1);
    for (int row = y; row < 32; row += 8)
        tile[row][x] = in[get_global_id(0) + row];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 32; ++k)
        sum += tile[x][k];
    out[get_global_id(1) * 1024 + get_global_id(0)] = sum;
}

kernel void own_row(global float* out, global const float* in, int length) {
    local float tile[32][32];
    const int x = get_local_id(0), y = get_local_id(1);
    for (int row = y; row < 32; row += 8)
        tile[row][x] = in[get_global_id(0) + row];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 32; ++k)
        sum += tile[x][k];
    out[get_global_id(1) * 1024 + get_global_id(0)] = sum;
}

kernel void complex_norm(global float* out, global const float* in, int length) {
    local float parts[512];
    const uint me = get_local_id(0);
    parts[me] = in[get_global_id(0)];
    parts[me + 256] = in[get_global_id(0) + 256];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = parts[2 * me] * parts[2 * me] + parts[2 * me + 1] * parts[2 * me + 1];
}

kernel void three_parts(global float* out, global const float* in, int length) {
    local float parts[768];
    const int me = get_local_id(0);
    for (int part = 0; part < 3; ++part)
        parts[me + 256 * part] = in[get_global_id(0) + 256 * part];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = parts[3 * me] + parts[3 * me + 1] * parts[3 * me + 2];
}

kernel void eight_stores(global float* out, global const float* in, int length) {
    local float run[2048];
    const int me = get_local_id(0);
    const float x = in[get_global_id(0)];
    for (int j = 0; j < 8; ++j)
        run[8 * me + j] = x * j;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = run[me + 256 * (get_group_id(0) % 8)];
}

kernel void open_length(global float* out, global const float* in, int length) {
    local float weights[256];
    weights[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < length; ++j)
        sum = sum * 0.5f + weights[j];
    out[get_global_id(0)] = sum;
}

kernel void open_start(global float* out, global const float* in, int length) {
    local float weights[256];
    weights[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 64; ++j)
        sum = sum * 0.5f + weights[length + j];
    out[get_global_id(0)] = sum;
}
