// A work-group takes one tile of the data, cut into `streams` runs that it walks side by side in STEPS steps.
// A GPU wants many work-items and one step; a CPU, one work-item and long runs that its prefetchers can follow.
#if WIDTH == 16
typedef uint16 words;
typedef float16 numbers;
#define FOUR_OF(v) (v.lo.lo + v.lo.hi + v.hi.lo + v.hi.hi)
#else
typedef uint4 words;
typedef float4 numbers;
#define FOUR_OF(v) v
#endif

// A CPU reads a line before it writes to it, unless the store goes around the caches.
#if BYPASS && defined __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define PUT(place, value) __builtin_nontemporal_store(value, &(place))
#endif
#endif
#ifndef PUT
#define PUT(place, value) place = value
#endif

#define RUN (STEPS * get_local_size(0))
#define TILE (get_group_id(0) * streams * RUN)
#define AT (TILE + stream * RUN + step * get_local_size(0) + get_local_id(0))
#define EACH_STEP for (uint step = 0; step < STEPS; ++step)
#define EACH_STREAM _Pragma("unroll") for (uint stream = 0; stream < streams; ++stream)

// Bits that follow no pattern which a memory controller could compress.
#define NOISE(index, salts) ((uint)(index) * 0x9E3779B9u ^ (salts))

// Each region's words are summed into one counter, so the output is the same for every shape and stays in the cache.
#define READ(count)                                                                                              \
    kernel void read_##count(global uint* sums, global const words* restrict data, uint region_shift) {          \
        enum { streams = count };                                                                                \
        local uint total;                                                                                        \
        words sum = 0;                                                                                           \
        if (get_local_id(0) == 0)                                                                                \
            total = 0;                                                                                           \
        EACH_STEP EACH_STREAM sum += data[AT];                                                                   \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                            \
        const uint4 four = FOUR_OF(sum);                                                                         \
        atomic_add(&total, four.x + four.y + four.z + four.w);                                                   \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                            \
        if (get_local_id(0) == 0)                                                                                \
            atomic_add(&sums[TILE * WIDTH >> region_shift], total);                                              \
    }

#define WRITE(count)                                                                                             \
    kernel void write_##count(global words* restrict out, global const words* restrict salts) {                  \
        enum { streams = count };                                                                                \
        const words salt = salts[0];                                                                             \
        EACH_STEP EACH_STREAM PUT(out[AT], NOISE(AT, salt));                                                     \
    }

#define COPY(count)                                                                                              \
    kernel void copy_##count(global words* restrict out, global const words* restrict data) {                    \
        enum { streams = count };                                                                                \
        EACH_STEP EACH_STREAM PUT(out[AT], data[AT]);                                                            \
    }

#define TRIAD(count)                                                                                             \
    kernel void triad_##count(global numbers* restrict out, global const numbers* restrict a,                    \
                              global const numbers* restrict b, float scale) {                                   \
        enum { streams = count };                                                                                \
        EACH_STEP EACH_STREAM PUT(out[AT], a[AT] + scale * b[AT]);                                               \
    }

// One program holds every shape, since a build costs more than a measurement.
#define KERNELS(count) READ(count) WRITE(count) COPY(count) TRIAD(count)
KERNELS(1)
KERNELS(2)
KERNELS(4)
KERNELS(8)

kernel void read_reference(global uint* sums, global const uint* data, uint region_shift) {
    const size_t first = get_global_id(0) * 64;
    uint sum = 0;
    for (uint word = 0; word < 64; ++word)
        sum += data[first + word];
    atomic_add(&sums[first >> region_shift], sum);
}

kernel void write_reference(global uint* out, global const uint* salts) {
    const size_t i = get_global_id(0);
    out[i] = NOISE(i / WIDTH, salts[i % WIDTH]);
}

kernel void copy_reference(global uint* out, global const uint* data) {
    out[get_global_id(0)] = data[get_global_id(0)];
}

kernel void triad_reference(global float* out, global const float* a, global const float* b, float scale) {
    const size_t i = get_global_id(0);
    out[i] = a[i] + scale * b[i];
}
