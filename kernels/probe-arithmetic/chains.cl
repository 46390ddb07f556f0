// Each work-item advances CHAINS independent vectors by multiply-adds, which hides their latency.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define WIDE(name) JOIN(name, WIDTH)

// Both maps keep every bit busy, and a step too few or too many changes the result entirely.
#if INTEGER
#define START(seed, as_vector) as_vector(JOIN(as_, NUMBER))(seed)
#define ADVANCE(x, type) (x * factor + 1)
#else
#define START(seed, as_vector) as_vector(JOIN(convert_, NUMBER))(seed)
#define ADVANCE(x, type) fma(x, x, (type)((NUMBER)-1.9f))
#endif
#define NARROW(name) name

// Chains start from a short table of seeds, so the reference has few of them to follow.
#define FIRST_SEED(lane) ((lane) % 64)

kernel void multiply_add(global float* out, global const float* seeds, uint factor, uint rounds) {
    WIDE(NUMBER) x[CHAINS];
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain)
        x[chain] = START(WIDE(vload)(0, seeds + FIRST_SEED(get_global_id(0) * WIDTH) + chain), WIDE);
#pragma unroll 1
    for (uint left = rounds / UNROLL; left > 0; --left) {
#pragma unroll
        for (int round = 0; round < UNROLL; ++round) {
#pragma unroll
            for (int chain = 0; chain < CHAINS; ++chain)
                x[chain] = ADVANCE(x[chain], WIDE(NUMBER));
        }
    }
    WIDE(float) sum = 0;
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain)
        sum += WIDE(convert_float)(x[chain]);
    WIDE(vstore)(sum, get_global_id(0), out);
}

kernel void follow_seeds(global float* ends, global const float* seeds, uint factor, uint rounds) {
    NUMBER x = START(seeds[get_global_id(0)], NARROW);
    for (uint round = 0; round < rounds; ++round)
        x = ADVANCE(x, NUMBER);
    ends[get_global_id(0)] = convert_float(x);
}

kernel void sum_ends(global float* out, global const float* ends) {
    float sum = 0;
    for (int chain = 0; chain < CHAINS; ++chain)
        sum += ends[FIRST_SEED(get_global_id(0)) + chain];
    out[get_global_id(0)] = sum;
}
