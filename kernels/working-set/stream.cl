// Each work-group sums a run of words that starts where the previous group's ends, and wraps around the working set.
#if LOAD_WORDS == 16
typedef uint16 chunk;
static uint4 narrowed(uint16 words) {
    return words.lo.lo + words.lo.hi + words.hi.lo + words.hi.hi;
}
#else
typedef uint4 chunk;
static uint4 narrowed(uint4 words) {
    return words;
}
#endif

kernel void stream(global uint* sums, global const chunk* restrict data, uint chunks) {
    local uint total;
    const uint item = get_local_id(0);
    const uint size = get_local_size(0);
    if (item == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint at = ((uint)get_group_id(0) * LOADS * size + item) % chunks;
    chunk sum = 0;
#pragma unroll 8
    for (int load = 0; load < LOADS; ++load) {
        sum += data[at];
        at += size;
        if (at >= chunks)
            at -= chunks;
    }
    const uint4 four = narrowed(sum);
    atomic_add(&total, four.x + four.y + four.z + four.w);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0)
        sums[get_group_id(0)] = total;
}

kernel void reference(global uint* sums, global const uint* data, uint words, uint run, uint groups) {
    const ulong group = get_global_id(0);
    if (group >= groups)
        return;
    uint at = group * run % words;
    uint sum = 0;
    for (uint word = 0; word < run; ++word) {
        sum += data[at];
        at = at + 1 < words ? at + 1 : 0;
    }
    sums[group] = sum;
}
