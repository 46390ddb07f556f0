#include "../working-set/chase.cl"

// Reads, side by side, the lines that a chase would reach from hop `first` up to hop `end`.
static uint touch(global const uint* ring, uint lines, uint line_words, uint first, uint end) {
    uint sum = 0;
    for (uint hop = first + get_local_id(0); hop < end; hop += get_local_size(0))
        sum += ring[line_after(hop, lines, 1) * line_words];
    return sum;
}

// A whole lap of a large ring would take too long hop by hop. This hurries through the part that is not timed, which
// leaves the caches as an endless chase would.
kernel void finish_lap(global uint* touched, global const uint* ring, uint lines, uint line_words, uint hops) {
    touched[get_local_id(0)] = touch(ring, lines, line_words, hops, lines);
}

// A GPU empties its first level between launches, so a ring small enough for it is read in here.
kernel void timed_chase(global uint* trail, global uint* touched, global const uint* ring, uint lines, uint line_words,
                        uint hops, uint preloaded) {
    touched[get_local_id(0)] = touch(ring, lines, line_words, 0, preloaded);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) != 0)
        return;
    uint at = 0, sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = ring[at];
        sum += at;
    }
    trail[0] = at;
    trail[1] = sum;
}
