// Each work-item sums a few vectors: neighbours across the grid on a GPU, one run of memory on a CPU.
static uint4 sum_of(global const uint4* data, size_t item, uint per_item, ulong item_step, ulong load_step) {
    uint4 sum = 0;
    for (uint i = 0; i < per_item; ++i)
        sum += data[item * item_step + i * load_step];
    return sum;
}

kernel void read_memory(global uint* out, global const uint4* data, ulong item_step, ulong load_step) {
    const uint4 sum = sum_of(data, get_global_id(0), 64, item_step, load_step);
    out[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}

kernel void read_reference(global uint* out, global const uint* data, ulong item_step, ulong load_step) {
    uint sum = 0;
    for (uint word = 0; word < 256; ++word)
        sum += data[4 * (get_global_id(0) * item_step + word / 4 * load_step) + word % 4];
    out[get_global_id(0)] = sum;
}

#define ADD_SEVEN_MORE(STEP) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7)
#define START(n) LANES x##n = x0 + n;
#define ADVANCE(n) x##n = fma(x##n, scale, step);
#define COLLECT(n) x0 += x##n;

// Eight independent chains hide the latency of a multiply-add. With a scale of 1 the result is exact.
kernel void multiply_add(global LANES* out, global const LANES* start, float one, float increment, uint rounds) {
    const LANES scale = one, step = increment;
    LANES x0 = floor(16 * start[get_global_id(0)]);
    ADD_SEVEN_MORE(START)
#pragma unroll 8
    for (uint i = 0; i < rounds; ++i) {
        ADVANCE(0) ADD_SEVEN_MORE(ADVANCE)
    }
    ADD_SEVEN_MORE(COLLECT)
    out[get_global_id(0)] = x0;
}

kernel void multiply_add_reference(global float* out, global const float* start, float increment, uint rounds) {
    out[get_global_id(0)] = 8 * (floor(16 * start[get_global_id(0)]) + rounds * increment) + 28;
}
