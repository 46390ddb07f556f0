#define JOIN(type, width) type##width
#define VECTOR(type, width) JOIN(type, width)
#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef VECTOR(double, WIDTH) reals;
#else
typedef float real;
typedef VECTOR(float, WIDTH) reals;
#endif

// Four vectors for each work-item keep both the loads and the arithmetic units full.
#define VECTORS 4
#define BATCH 16

static void step_all(reals* values, real factor, real addend) {
#pragma unroll
    for (int i = 0; i < VECTORS; ++i)
        values[i] = fma(values[i], (reals)factor, (reals)addend);
}

kernel void multiply_add(global reals* restrict out, global const reals* restrict in, uint steps, real factor,
                         real addend) {
    const size_t size = get_local_size(0);
    const size_t first = get_group_id(0) * VECTORS * size + get_local_id(0);
    reals values[VECTORS];
#pragma unroll
    for (int i = 0; i < VECTORS; ++i)
        values[i] = in[first + i * size];

    // Steps go in batches, so that counting them takes next to no time.
    for (uint batch = 0; batch < steps / BATCH; ++batch) {
#pragma unroll
        for (int step = 0; step < BATCH; ++step)
            step_all(values, factor, addend);
    }
    for (uint step = 0; step < steps % BATCH; ++step)
        step_all(values, factor, addend);

#pragma unroll
    for (int i = 0; i < VECTORS; ++i)
        out[first + i * size] = values[i];
}

kernel void reference(global real* out, global const real* in, uint steps) {
    const size_t i = get_global_id(0);
    out[i] = in[i] + (real)steps;
}
