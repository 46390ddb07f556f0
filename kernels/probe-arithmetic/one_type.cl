// The kernels for one NUMBER, which START makes from a seed and ADVANCE takes a step further.

kernel void NAMED(multiply_add_)(global float* out, global const float* seeds, uint factor, uint rounds) {
    WIDE(NUMBER) x[CHAINS];
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain)
        x[chain] = WIDE(NAMED(START))(WIDE(vload)(0, seeds + FIRST_SEED(get_global_id(0) * WIDTH) + chain));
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

kernel void NAMED(follow_seeds_)(global float* ends, global const float* seeds, uint factor, uint rounds) {
    NUMBER x = NAMED(START)(seeds[get_global_id(0)]);
    for (uint round = 0; round < rounds; ++round)
        x = ADVANCE(x, NUMBER);
    ends[get_global_id(0)] = convert_float(x);
}

#undef NUMBER
