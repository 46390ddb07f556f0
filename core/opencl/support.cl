// Fills, compares and evicts buffers of one scalar type, where they lie.
// BITS is the unsigned type of that size. REAL is defined for floating types, and HALF for half, which is read as float.

#ifdef DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// A NaN in half, float and double alike.
#define POISON ((BITS)0x7FFA7FFA7FFA7FFAUL)

#if defined HALF
#define LOAD(data, i) vload_half(i, (global const half*)data)
#define STORE(data, i, value) vstore_half_rtn(value, i, (global half*)data)
#define NUMBER REAL
#elif defined REAL
#define LOAD(data, i) ((global const REAL*)data)[i]
#define STORE(data, i, value) ((global REAL*)data)[i] = (value)
#define NUMBER REAL
#else
#define STORE(data, i, value) data[i] = (BITS)(value)
#define NUMBER long
#endif

// Neighbouring work-items take neighbouring scalars on a GPU; on a CPU each takes one run of memory.
#ifdef CPU
#define SHARE(count) ((count + get_global_size(0) - 1) / get_global_size(0))
#define FOR_EACH(i, count) \
    for (ulong i = get_global_id(0) * SHARE(count), end = min(i + SHARE(count), count); i < end; ++i)
#else
#define FOR_EACH(i, count) for (ulong i = get_global_id(0); i < count; i += get_global_size(0))
#endif

enum { FillPoison, FillConstant, FillIota, FillRandom };

// The finaliser of SplitMix64.
static ulong random_bits(ulong index, ulong seed) {
    ulong x = (index + (seed << 32)) * 0x9E3779B97F4A7C15UL;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9UL;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBUL;
    return x ^ (x >> 31);
}

static NUMBER in_range(ulong bits, NUMBER low, NUMBER high) {
#ifdef REAL
    const REAL share = sizeof(REAL) == 8 ? (REAL)(bits >> 11) * 0x1p-53f : (REAL)(uint)(bits >> 40) * 0x1p-24f;
    const REAL value = low * (1 - share) + high * share;
    return value >= low && value < high ? value : low;
#else
    return low == high ? (long)bits : low + (long)mul_hi(bits, (ulong)(high - low));
#endif
}

kernel void fill(global BITS* data, ulong count, uint kind, ulong bits, NUMBER low, NUMBER high) {
    if (kind == FillRandom) {
        FOR_EACH(i, count) STORE(data, i, in_range(random_bits(i, bits), low, high));
    } else if (kind == FillIota) {
        FOR_EACH(i, count) STORE(data, i, (NUMBER)i);
    } else {
        FOR_EACH(i, count) data[i] = kind == FillPoison ? POISON : (BITS)bits;
    }
}

// Each work-item reports: scalars seen, expected ones that could tell right from wrong, mismatches, the first mismatch.
kernel void compare(global ulong4* tallies, global const BITS* actual, global const BITS* expected, ulong count,
                    NUMBER relative, NUMBER absolute) {
    ulong seen = 0, telling = 0, wrong = 0, first = ULONG_MAX;
    FOR_EACH(i, count) {
        bool same = actual[i] == expected[i];
#ifdef REAL
        const REAL got = LOAD(actual, i), wanted = LOAD(expected, i);
        const bool written = actual[i] != POISON && expected[i] != POISON;
        same |= isfinite(wanted) ? fabs(got - wanted) <= relative * fabs(wanted) + absolute
                                 : written && isnan(got) && isnan(wanted);
        telling += isfinite(wanted) && (wanted == 0 || fabs(wanted) > absolute) ? 1 : 0;
#else
        telling += expected[i] != POISON ? 1 : 0;
#endif
        seen += 1;
        wrong += same ? 0 : 1;
        first = min(first, same ? ULONG_MAX : i);
    }
    tallies[get_global_id(0)] = (ulong4)(seen, telling, wrong, first);
}

// Reading leaves the cache full of clean lines, so the next kernel pays for no write-back.
kernel void evict(global ulong4* tallies, global const BITS* data, ulong count) {
    BITS sum = 0;
    FOR_EACH(i, count) sum += data[i];
    tallies[get_global_id(0)] = (ulong4)(sum);
}
