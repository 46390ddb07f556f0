// Each work-item keeps LENGTH running sums, adds to each of them in every round, and ends with a hash of them all.
// `first` is always 0, but the compiler cannot know that.

kernel void unrolled(global uint* out, global const uint* in, uint count, uint rounds, uint first) {
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    uint sums[LENGTH];
    uint value = in[i] + first;
#pragma unroll
    for (uint j = 0; j < LENGTH; ++j)
        sums[j] = j;
    for (uint round = 0; round < rounds; ++round) {
#pragma unroll
        for (uint j = 0; j < LENGTH; ++j)
            value = sums[j] += value ^ j;
    }
#pragma unroll
    for (uint j = 0; j < LENGTH; ++j)
        value = 31 * value + sums[j];
    out[i] = value;
}

// These loops are not unrolled in full, which would take seconds to build at the largest lengths.
kernel void indexed(global uint* out, global const uint* in, uint count, uint rounds, uint first) {
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    uint sums[LENGTH];
    uint value = in[i];
#pragma unroll 1
    for (uint j = 0; j < LENGTH; ++j)
        sums[j] = j;
    for (uint round = 0; round < rounds; ++round) {
#pragma unroll 4
        for (uint j = 0; j < LENGTH; ++j)
            value = sums[(j + first * round) % LENGTH] += value ^ j;
    }
#pragma unroll 1
    for (uint j = 0; j < LENGTH; ++j)
        value = 31 * value + sums[j];
    out[i] = value;
}

kernel void reference(global uint* out, global const uint* in, uint count, uint rounds, uint first) {
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    uint sums[LENGTH];
    uint value = in[i] + first;
    for (uint step = 0; step < rounds * LENGTH; ++step) {
        const uint j = step % LENGTH;
        sums[j] = (step < LENGTH ? j : sums[j]) + (value ^ j);
        value = sums[j];
    }
#pragma unroll 1
    for (uint j = 0; j < LENGTH; ++j)
        value = 31 * value + sums[j];
    out[i] = value;
}
