// A team of neighbouring work-items reads one run of memory, 64 vectors each. Small data is read again and again.
kernel void read_memory(global uint* out, global const uint4* data, uint team, uint mask) {
    const uint item = get_global_id(0);
    global const uint4* mine = data + ((item / team * team * 64 + item % team) & mask);
    uint4 sum = 0;
    for (uint i = 0; i < 64; ++i)
        sum += mine[i * team];
    out[item] = sum.x + sum.y + sum.z + sum.w;
}

kernel void read_reference(global uint* out, global const uint* data, uint team, uint mask) {
    const uint item = get_global_id(0);
    uint sum = 0;
    for (uint word = 0; word < 256; ++word)
        sum += data[4 * (((item / team * 64 + word / 4) * team + item % team) & mask) + word % 4];
    out[item] = sum;
}

#define OTHER_CHAINS(STEP) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7)
#define START(n) LANES x##n = x0 + n;
#define ADVANCE(n) x##n = fma(x##n, scale, step);
#define ROUND ADVANCE(0) OTHER_CHAINS(ADVANCE)
#define COLLECT(n) x0 += x##n;

// Eight independent chains hide the latency of a multiply-add. With a scale of 1 the result is exact.
kernel void multiply_add(global LANES* out, global const LANES* start, float one, float increment, uint rounds) {
    const LANES scale = one, step = increment;
    LANES x0 = floor(16 * start[get_global_id(0)]);
    OTHER_CHAINS(START)
    for (uint i = 0; i < rounds; i += 4) {
        ROUND ROUND ROUND ROUND
    }
    OTHER_CHAINS(COLLECT)
    out[get_global_id(0)] = x0;
}

kernel void multiply_add_reference(global float* out, global const float* start, float increment, uint rounds) {
    out[get_global_id(0)] = 8 * (floor(16 * start[get_global_id(0)]) + rounds * increment) + 28;
}
