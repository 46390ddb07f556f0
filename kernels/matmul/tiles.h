// What `blocked` and `pipelined` share.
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

// The place of a work-item's block in the tile. Pairs of neighbours share their columns, so each local read serves more
// work-items at once.
#define PAIR (ITEMS_M % 2 == 0 ? 2 : 1)
#define BLOCK_X ((uint)get_local_id(0) / PAIR % ITEMS_N)
#define BLOCK_Y ((uint)get_local_id(0) / PAIR / ITEMS_N * PAIR + (uint)get_local_id(0) % PAIR)

// A work-item's chunks alternate with its neighbours', so that together they read contiguous local memory.
#define ROW(m) ((uint)get_group_id(1) * TILE_M + ((m) / WIDTH * ITEMS_M + BLOCK_Y) * WIDTH + (m) % WIDTH)
#define COLUMN(n) ((uint)get_group_id(0) * TILE_N + ((n) / WIDTH * ITEMS_N + BLOCK_X) * WIDTH + (n) % WIDTH)

// What a block needs for one step along the shared dimension: a piece of a column of `a`, and of a row of `b`.
typedef struct {
    float down[ITEM_M];
    float across[ITEM_N];
} Operands;

static void read_step(Operands* operands, local const chunk* a_first, local const chunk* b_first, uint k) {
#pragma unroll
    for (uint i = 0; i < ITEM_M / WIDTH; ++i) {
        const chunk value = a_first[k * (A_PITCH / WIDTH) + i * ITEMS_M];
        UNPACK(value, operands->down + i * WIDTH, 1);
    }
#pragma unroll
    for (uint i = 0; i < ITEM_N / WIDTH; ++i) {
        const chunk value = b_first[k * (TILE_N / WIDTH) + i * ITEMS_N];
        UNPACK(value, operands->across + i * WIDTH, 1);
    }
}

static void clear(float sums[ITEM_M][ITEM_N]) {
#pragma unroll
    for (uint i = 0; i < ITEM_M * ITEM_N; ++i)
        sums[i / ITEM_N][i % ITEM_N] = 0;
}
