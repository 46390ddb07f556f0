// The first word of each line holds the index of the next line's first word. Together they make one ring.

// The line that a chase from line 0 reaches after `hop` hops. Each step of the mix is one-to-one below a power of two,
// and repeating the mix until the result is in range keeps it so below any count.
static uint line_after(uint hop, uint lines, uint shuffled) {
    if (!shuffled)
        return hop;
    const uint bits = 32 - clz(lines - 1);
    const uint mask = (1u << bits) - 1;
    uint line = hop;
    do {
        for (int pass = 0; pass < 3; ++pass) {
            line = (line * 0x9E3779B9u) & mask;
            line ^= line >> (bits / 2);
        }
    } while (line >= lines);
    return line;
}

kernel void link_ring(global uint* ring, uint lines, uint line_words, uint shuffled) {
    const uint hop = get_global_id(0);
    if (hop < lines)
        ring[line_after(hop, lines, shuffled) * line_words] =
            line_after((hop + 1) % lines, lines, shuffled) * line_words;
}

// A chase is too slow to visit a large ring in one launch, so this brings the ring into the caches beforehand.
kernel void warm(global uint* touched, global const uint* ring, uint lines, uint line_words) {
    const uint size = get_global_size(0);
    uint sum = 0;
    for (uint line = get_global_id(0); line < lines; line += size)
        sum += ring[line * line_words];
    touched[get_global_id(0)] = sum;
}

kernel void chase(global uint* trail, global const uint* ring, uint hops) {
    uint at = trail[0];
    uint sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = ring[at];
        sum += at;
    }
    trail[0] = at;
    trail[1] = sum;
}

// Works out the trail without reading the ring.
kernel void reference(global uint* trail, uint lines, uint line_words, uint shuffled, uint hops) {
    uint sum = 0;
    for (uint hop = 1; hop <= hops; ++hop)
        sum += line_after(hop % lines, lines, shuffled) * line_words;
    trail[0] = line_after(hops % lines, lines, shuffled) * line_words;
    trail[1] = sum;
}
