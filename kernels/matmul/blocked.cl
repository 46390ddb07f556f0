// A work-group computes TILE_M x TILE_N elements of c = a * b, and each work-item ITEM_M x ITEM_N of them in registers.
// Every loop over a private array is unrolled, or the array would move to memory.
#define ITEMS_M (TILE_M / ITEM_M)
#define ITEMS_N (TILE_N / ITEM_N)
#define ITEMS (ITEMS_M * ITEMS_N)

// Data moves in chunks of WIDTH floats.
#define A_CHUNKS (TILE_M * TILE_K / WIDTH)
#define B_CHUNKS (TILE_K * TILE_N / WIDTH)
#define A_LOADS ((A_CHUNKS + ITEMS - 1) / ITEMS)
#define B_LOADS ((B_CHUNKS + ITEMS - 1) / ITEMS)

// The tile of `a` is stored transposed. The padding spreads those stores over the banks.
#define A_PITCH (TILE_M + 4)

#if WIDTH == 4
typedef float4 chunk;
#define UNPACK(value, to, step)                                                                                        \
    ((to)[0] = value.x, (to)[step] = value.y, (to)[2 * step] = value.z, (to)[3 * step] = value.w)
#define PACK(from) (float4)((from)[0], (from)[1], (from)[2], (from)[3])
#elif WIDTH == 2
typedef float2 chunk;
#define UNPACK(value, to, step) ((to)[0] = value.x, (to)[step] = value.y)
#define PACK(from) (float2)((from)[0], (from)[1])
#else
typedef float chunk;
#define UNPACK(value, to, step) ((to)[0] = value)
#define PACK(from) (from)[0]
#endif

// Beyond its edges, a matrix reads as zero.
static chunk load(global const float* matrix, uint size, uint row, uint column) {
#if WHOLE_TILES
    return *(global const chunk*)(matrix + row * size + column);
#else
    float floats[WIDTH];
#pragma unroll
    for (uint i = 0; i < WIDTH; ++i)
        floats[i] = row < size && column + i < size ? matrix[row * size + column + i] : 0;
    return PACK(floats);
#endif
}

static void store(global float* matrix, uint size, uint row, uint column, const float* floats) {
#if WHOLE_TILES
    *(global chunk*)(matrix + row * size + column) = PACK(floats);
#else
#pragma unroll
    for (uint i = 0; i < WIDTH; ++i) {
        if (row < size && column + i < size)
            matrix[row * size + column + i] = floats[i];
    }
#endif
}

// This work-item's share of the next two tiles, on its way from global to local memory.
typedef struct {
    chunk a[A_LOADS];
    chunk b[B_LOADS];
} Share;

static void fetch(Share* share, global const float* a, global const float* b, uint size, uint start) {
#pragma unroll
    for (uint i = 0; i < A_LOADS; ++i) {
        const uint at = (i * ITEMS + (uint)get_local_id(0)) % A_CHUNKS * WIDTH;
        share->a[i] = load(a, size, (uint)get_group_id(1) * TILE_M + at / TILE_K, start + at % TILE_K);
    }
#pragma unroll
    for (uint i = 0; i < B_LOADS; ++i) {
        const uint at = (i * ITEMS + (uint)get_local_id(0)) % B_CHUNKS * WIDTH;
        share->b[i] = load(b, size, start + at / TILE_N, (uint)get_group_id(0) * TILE_N + at % TILE_N);
    }
}

static void publish(const Share* share, local chunk* a_tile, local chunk* b_tile) {
#pragma unroll
    for (uint i = 0; i < A_LOADS; ++i) {
        const uint index = i * ITEMS + (uint)get_local_id(0);
        local float* first = (local float*)a_tile + index * WIDTH % TILE_K * A_PITCH + index * WIDTH / TILE_K;
        if (A_CHUNKS % ITEMS == 0 || index < A_CHUNKS)
            UNPACK(share->a[i], first, A_PITCH);
    }
#pragma unroll
    for (uint i = 0; i < B_LOADS; ++i) {
        const uint index = i * ITEMS + (uint)get_local_id(0);
        if (B_CHUNKS % ITEMS == 0 || index < B_CHUNKS)
            b_tile[index] = share->b[i];
    }
}

// A work-item's chunks alternate with its neighbours', so that together they read contiguous local memory.
static void multiply(float sums[ITEM_M][ITEM_N], local const chunk* a_first, local const chunk* b_first) {
#pragma unroll
    for (uint k = 0; k < TILE_K; ++k) {
        float down[ITEM_M];
        float across[ITEM_N];
#pragma unroll
        for (uint i = 0; i < ITEM_M / WIDTH; ++i) {
            const chunk value = a_first[k * (A_PITCH / WIDTH) + i * ITEMS_M];
            UNPACK(value, down + i * WIDTH, 1);
        }
#pragma unroll
        for (uint i = 0; i < ITEM_N / WIDTH; ++i) {
            const chunk value = b_first[k * (TILE_N / WIDTH) + i * ITEMS_N];
            UNPACK(value, across + i * WIDTH, 1);
        }
#pragma unroll
        for (uint m = 0; m < ITEM_M; ++m) {
#pragma unroll
            for (uint n = 0; n < ITEM_N; ++n)
                sums[m][n] = fma(down[m], across[n], sums[m][n]);
        }
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
blocked(global float* restrict c, global const float* restrict a, global const float* restrict b, uint size) {
    local chunk a_tiles[STAGES][TILE_K * A_PITCH / WIDTH];
    local chunk b_tiles[STAGES][B_CHUNKS];

    // Pairs of neighbours share their columns, so each local read serves more work-items at once.
    const uint pair = ITEMS_M % 2 == 0 ? 2 : 1;
    const uint item = get_local_id(0);
    const uint x = item / pair % ITEMS_N;
    const uint y = item / pair / ITEMS_N * pair + item % pair;

    float sums[ITEM_M][ITEM_N];
#pragma unroll
    for (uint i = 0; i < ITEM_M * ITEM_N; ++i)
        sums[i / ITEM_N][i % ITEM_N] = 0;

    Share share;
    if (STAGES == 2)
        fetch(&share, a, b, size, 0);
    for (uint start = 0; start < size; start += TILE_K) {
        const uint stage = start / TILE_K % STAGES;
        if (STAGES == 1)
            fetch(&share, a, b, size, start);
        publish(&share, a_tiles[stage], b_tiles[stage]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (STAGES == 2 && start + TILE_K < size)
            fetch(&share, a, b, size, start + TILE_K);
        multiply(sums, a_tiles[stage] + y, b_tiles[stage] + x);
#if STAGES == 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }

#pragma unroll
    for (uint m = 0; m < ITEM_M; ++m) {
        const uint row = (uint)get_group_id(1) * TILE_M + (m / WIDTH * ITEMS_M + y) * WIDTH + m % WIDTH;
#pragma unroll
        for (uint i = 0; i < ITEM_N / WIDTH; ++i)
            store(c, size, row, (uint)get_group_id(0) * TILE_N + (i * ITEMS_N + x) * WIDTH, sums[m] + i * WIDTH);
    }
}
