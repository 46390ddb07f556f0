// A work-item takes CHAINS elements at a time. As `out` might overlap `in`, the compiler cannot start a load before the
// stores above it, and so cannot add independent work of its own.
kernel void chains(global float* out, global const float* in, uint count) {
    const uint items = get_global_size(0);
    for (uint first = get_global_id(0); first < count; first += CHAINS * items) {
        float x[CHAINS];
#pragma unroll
        for (int chain = 0; chain < CHAINS; ++chain)
            x[chain] = in[min(first + chain * items, count - 1)];

#pragma unroll 64
        for (int step = 0; step < STEPS; ++step) {
#pragma unroll
            for (int chain = 0; chain < CHAINS; ++chain)
                x[chain] = fma(x[chain], x[chain], -1.9f);
        }

#pragma unroll
        for (int chain = 0; chain < CHAINS; ++chain) {
            if (first + chain * items < count)
                out[first + chain * items] = x[chain];
        }
    }
}
