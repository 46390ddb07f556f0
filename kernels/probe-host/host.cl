kernel void scramble(global uint* data) {
    uint x = (get_global_id(0) + 1) * 0x9E3779B9u;
    x = (x ^ x >> 16) * 0x85EBCA6Bu;
    data[get_global_id(0)] = x ^ x >> 13;
}

// The least work that still shows whether every launch ran.
kernel void count(global uint* counter) {
    counter[0] += 1;
}
