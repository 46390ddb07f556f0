// Pairs like those of ../slow, written after the rules and their constants were settled. Fit nothing to them.

kernel void planes(global float* out, global const float* in, int count) {
    const int i = get_global_id(0);
    for (int j = 0; j < 16; ++j)
        out[i * 16 + j] = in[i] + j; // planted: planes
}

kernel void planes_mended(global float* out, global const float* in, int count) {
    for (int i = get_global_id(0); i < 16 * count; i += count)
        out[i] = in[i / 16] + i % 16;
}

kernel void corner(global float* out, global const float* in, int side) {
    const int y = get_global_id(0), x = get_global_id(1);
    const int left = max(x - 1, 0), up = max(y - 1, 0);
    out[y * side + x] = in[y * side + x] + in[y * side + left] + in[up * side + x]; // planted: corner
}

kernel void corner_mended(global float* out, global const float* in, int side) {
    const int x = get_global_id(0), y = get_global_id(1);
    const int left = max(x - 1, 0), up = max(y - 1, 0);
    out[y * side + x] = in[y * side + x] + in[y * side + left] + in[up * side + x];
}

kernel void pairs(global float* out, global const float* in, int rounds) {
    local float points[256][8];
    const int me = get_local_id(0);
    for (int j = 0; j < 8; ++j)
        points[me][j] = in[get_global_id(0)] * j;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < rounds; ++j)
        sum += points[(me + j) % 256][j % 8]; // planted: pairs
    out[get_global_id(0)] = sum;
}

kernel void pairs_mended(global float* out, global const float* in, int rounds) {
    local float points[256][9];
    const int me = get_local_id(0);
    for (int j = 0; j < 8; ++j)
        points[me][j] = in[get_global_id(0)] * j;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < rounds; ++j)
        sum += points[(me + j) % 256][j % 8];
    out[get_global_id(0)] = sum;
}

kernel void cases(global float* out, global const float* in, int rounds) {
    const int i = get_global_id(0), kind = i % 4;
    float x = in[i];
    switch (kind) { // planted: cases
    case 0: for (int j = 0; j < rounds; ++j) x = x * 0.5f + 0.3f; break;
    case 1: for (int j = 0; j < rounds; ++j) x = 0.9f - 0.4f * x; break;
    case 2: for (int j = 0; j < rounds; ++j) x = x * x * 0.5f + 0.2f; break;
    default: for (int j = 0; j < rounds; ++j) x = 0.7f - x * x * 0.3f;
    }
    out[i] = x + in[i];
}

kernel void cases_mended(global float* out, global const float* in, int rounds) {
    const int id = get_global_id(0), kind = id / 32 % 4, i = id / 128 * 128 + id % 32 * 4 + kind;
    float x = in[i];
    switch (kind) {
    case 0: for (int j = 0; j < rounds; ++j) x = x * 0.5f + 0.3f; break;
    case 1: for (int j = 0; j < rounds; ++j) x = 0.9f - 0.4f * x; break;
    case 2: for (int j = 0; j < rounds; ++j) x = x * x * 0.5f + 0.2f; break;
    default: for (int j = 0; j < rounds; ++j) x = 0.7f - x * x * 0.3f;
    }
    out[i] = x + in[i];
}

kernel void heavy(global float* out, global const float* in, int rounds) {
    const int i = get_global_id(0), length = i % 16 == 0 ? rounds : rounds / 64;
    float x = in[i];
    for (int j = 0; j < length; ++j) // planted: heavy
        x = x * 0.9999f + 0.0001f;
    out[i] = x;
}

kernel void heavy_mended(global float* out, global const float* in, int rounds) {
    const int me = get_local_id(0), i = get_group_id(0) * 512 + me % 32 * 16 + me / 32;
    float x = in[i];
    for (int j = 0; j < (me < 32 ? rounds : rounds / 64); ++j)
        x = x * 0.9999f + 0.0001f;
    out[i] = x;
}

kernel void largest(global uint* total, global const uint* keys, int n) {
    atomic_max(&total[get_global_id(0) % 2], keys[get_global_id(0)] ^ 0x5A5A5A5u * get_global_id(0)); // planted: largest
}

kernel void largest_mended(global uint* total, global const uint* keys, int n) {
    uint most = 0;
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        most = max(most, keys[i] ^ 0x5A5A5A5u * i);
    atomic_max(&total[get_global_id(0) % 2], most);
}

kernel void tally(global float* out, global const float* in, global const uint* keys) {
    const int i = get_global_id(0);
    const uint key = keys[i];
    float counts[8] = {0, 0, 0, 0, 0, 0, 0, 0};
    for (int j = 0; j < 20; ++j)
        counts[(key >> j) % 8] += 1; // planted: tally
    out[i] = in[i] + counts[0] + 2 * counts[3] + 3 * counts[7];
}

kernel void tally_mended(global float* out, global const float* in, global const uint* keys) {
    const int i = get_global_id(0);
    const uint key = keys[i];
    int sum = 0;
    for (int j = 0; j < 20; ++j)
        sum += 0x30002001 >> 4 * ((key >> j) % 8) & 15;
    out[i] = in[i] + sum;
}

kernel void gauss(global float* out, global const float* in) {
    const float x = in[get_global_id(0)];
    float sum = 0;
    for (int j = 1; j <= 8; ++j) {
        const double t = x * j;
        sum += exp(-t * t / 7); // planted: gauss
    }
    out[get_global_id(0)] = sum;
}

kernel void gauss_mended(global float* out, global const float* in) {
    const float x = in[get_global_id(0)];
    float sum = 0;
    for (int j = 1; j <= 8; ++j) {
        const float t = x * j;
        sum += exp(-t * t / 7);
    }
    out[get_global_id(0)] = sum;
}

kernel void box(global float* out, global const float* in, int side) {
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int j = 0; j < 9; ++j) {
        for (int k = 0; k < 9; ++k)
            sum += in[(y + j) * side + x + k]; // planted: box
    }
    out[y * side + x] = sum;
}

kernel void box_mended(global float* out, global const float* in, int side) {
    const int x = get_global_id(0), y = 8 * get_global_id(1);
    float rows[16];
#pragma unroll
    for (int j = 0; j < 16; ++j) {
        rows[j] = 0;
        for (int k = 0; k < 9; ++k)
            rows[j] += in[(y + j) * side + x + k];
    }
#pragma unroll
    for (int j = 0; j < 8; ++j) {
        float sum = 0;
#pragma unroll
        for (int k = 0; k < 9; ++k)
            sum += rows[j + k];
        out[(y + j) * side + x] = sum;
    }
}

kernel void square(global float* out, global const float* in, int rounds) {
    const int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
    float x = in[i];
    for (int j = 0; j < rounds; ++j)
        x = x * 0.999f + 0.0005f;
    out[i] = x;
}

kernel void square_mended(global float* out, global const float* in, int rounds) {
    float x = in[get_global_id(0)];
    for (int j = 0; j < rounds; ++j)
        x = 0.0005f + x * 0.999f;
    out[get_global_id(0)] = x;
}

kernel void stage(global float* out, global const float* in, global const uint* keys) {
    local float staged[12000];
    const int me = get_local_id(0);
    staged[me] = in[get_global_id(0)] + keys[get_global_id(0)] % 7;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = staged[me] + staged[127 - me];
}

kernel void stage_mended(global float* out, global const float* in, global const uint* keys) {
    local float staged[128];
    const int me = get_local_id(0);
    staged[me] = in[get_global_id(0)] + keys[get_global_id(0)] % 7;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = staged[me] + staged[127 - me];
}

kernel void serial(global float* out, global const float* in, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        float x = in[i];
        for (int j = 0; j < 32; ++j)
            x = x * 0.999f + 0.0005f;
        out[i] = x;
    }
}

kernel void taps(global float* out, global const float* in) {
    local float signal[256];
    local float weights[128];
    const int me = get_local_id(0);
    signal[me] = in[get_global_id(0)];
    signal[me + 128] = in[get_global_id(0) + 128];
    weights[me] = in[me];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 128; ++j)
        sum += weights[j] * signal[me + j]; // planted: taps
    out[get_global_id(0)] = sum;
}

kernel void taps_mended(global float* out, global const float* in) {
    local float4 signal[160];
    local float4 weights[32];
    const int me = get_local_id(0);
    global const float4* fours = (global const float4*)in;
    signal[me] = fours[get_global_id(0)];
    if (me < 32) {
        signal[me + 128] = fours[get_global_id(0) + 128];
        weights[me] = fours[me];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 sums = {0, 0, 0, 0};
    float4 a = signal[me];
    for (int j = 0; j < 32; ++j) {
        const float4 b = signal[me + j + 1];
        const float4 w = weights[j];
        sums.x += w.x * a.x + w.y * a.y + w.z * a.z + w.w * a.w;
        sums.y += w.x * a.y + w.y * a.z + w.z * a.w + w.w * b.x;
        sums.z += w.x * a.z + w.y * a.w + w.z * b.x + w.w * b.y;
        sums.w += w.x * a.w + w.y * b.x + w.z * b.y + w.w * b.z;
        a = b;
    }
    ((global float4*)out)[get_global_id(0)] = sums;
}

kernel void soften(global float* out, global const float* in, int side) {
    local float tile[18][42];
    const int x = get_local_id(0), y = get_local_id(1);
    for (int at = 32 * y + x; at < 18 * 42; at += 256)
        tile[at / 42][at % 42] = in[(8 * get_group_id(1) + at / 42) * side + 32 * get_group_id(0) + at % 42];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int down = 0; down < 11; ++down) {
        for (int across = 0; across < 11; ++across)
            sum += (down + 0.1f * across) * tile[y + down][x + across]; // planted: soften
    }
    out[get_global_id(1) * side + get_global_id(0)] = sum;
}

kernel void soften_mended(global float* out, global const float* in, int side) {
    local float tile[42][42];
    const int x = get_local_id(0), y = get_local_id(1);
    for (int at = 32 * y + x; at < 42 * 42; at += 256)
        tile[at / 42][at % 42] = in[(32 * get_group_id(1) + at / 42) * side + 32 * get_group_id(0) + at % 42];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sums[4] = {0, 0, 0, 0};
#pragma unroll
    for (int down = 0; down < 14; ++down) {
#pragma unroll
        for (int across = 0; across < 11; ++across) {
            const float value = tile[4 * y + down][x + across];
#pragma unroll
            for (int row = 0; row < 4; ++row) {
                if (down >= row && down < row + 11)
                    sums[row] += (down - row + 0.1f * across) * value;
            }
        }
    }
#pragma unroll
    for (int row = 0; row < 4; ++row)
        out[(4 * get_global_id(1) + row) * side + get_global_id(0)] = sums[row];
}
