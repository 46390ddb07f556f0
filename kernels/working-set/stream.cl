// Each work-group sums a run of words that starts where the previous group's ends, and wraps around the working set.
// A work-item reads a chunk of CHUNK_WORDS words at a time.
#if CHUNK_WORDS == 128
typedef uint16 lanes;
static lanes chunk_at(global const lanes* data, size_t chunk) {
    global const lanes* v = data + 8 * chunk;
    return ((v[0] + v[1]) + (v[2] + v[3])) + ((v[4] + v[5]) + (v[6] + v[7]));
}

static uint4 narrowed(lanes words) {
    return words.lo.lo + words.lo.hi + words.hi.lo + words.hi.hi;
}
#else
typedef uint4 lanes;
static lanes chunk_at(global const lanes* data, size_t chunk) {
    return data[chunk];
}

static uint4 narrowed(lanes words) {
    return words;
}
#endif

kernel void stream(global uint* sums, global const lanes* restrict data, uint chunks) {
    local uint total;
    const uint item = get_local_id(0);
    const uint size = get_local_size(0);
    if (item == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint at = ((uint)get_group_id(0) * LOADS * size + item) % chunks;
    lanes sum = 0;
#pragma unroll 8
    for (int load = 0; load < LOADS; ++load) {
        sum += chunk_at(data, at);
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
