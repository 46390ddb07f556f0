#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef REAL real;

// Eight steps of x * x - 1.9. The map is chaotic and fma is exact, so a single skipped pass fails the check.
static real update(real x) {
    const real c = -1.9f;
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
    return fma(x, x, c);
}

kernel void discarded(global real* out, global const real* in, uint items, uint iterations) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    real value = in[i];
    for (uint round = 0; round < ROUNDS; ++round) {
        for (uint pass = 0; pass < iterations; ++pass) {
            value = update(value);
            const real copy = value;
        }
    }
}

kernel void discarded_after_loop(global real* out, global const real* in, uint items, uint iterations) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    real value = in[i];
    for (uint round = 0; round < ROUNDS; ++round) {
        for (uint pass = 0; pass < iterations; ++pass)
            value = update(value);
    }
    const real copy = value;
}

kernel void overwritten(global real* out, global const real* in, uint items, uint iterations) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    const real start = in[i];
    real value = start;
    for (uint round = 0; round < ROUNDS; ++round) {
        for (uint pass = 0; pass < iterations; ++pass)
            value = update(start);
    }
    out[i] = value;
}

kernel void rescoped(global real* out, global const real* in, uint items, uint iterations) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    const real start = in[i];
    real result = start;
    // Compilers seldom see that a whole round is dead until it stands beside the next one.
#pragma unroll 64
    for (uint round = 0; round < ROUNDS; ++round) {
        real value = start;
        for (uint pass = 0; pass < iterations; ++pass)
            value = update(value);
        result = value;
    }
    out[i] = result;
}

kernel void carried(global real* out, global const real* in, uint items, uint iterations) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    real value = in[i];
    for (uint round = 0; round < ROUNDS; ++round) {
        for (uint pass = 0; pass < iterations; ++pass)
            value = update(value);
    }
    out[i] = value;
}

kernel void guarded(global real* out, global const real* in, uint items, uint iterations, float threshold) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    real value = in[i];
    for (uint round = 0; round < ROUNDS; ++round) {
        for (uint pass = 0; pass < iterations; ++pass)
            value = update(value);
    }
    if (value > threshold)
        out[i] = value;
}

kernel void reference(global real* out, global const real* in, uint items, ulong steps, float threshold) {
    const size_t i = get_global_id(0);
    if (i >= items)
        return;
    real x = in[i];
    for (ulong step = 0; step < steps; ++step)
        x = fma(x, x, (real)-1.9f);
    if (x > threshold)
        out[i] = x;
}
