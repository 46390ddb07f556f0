// Something for the device to do while a copy is under way.
kernel void mix_words(global uint* out, global const uint* in, uint count, uint rounds) {
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    uint word = in[i];
#pragma unroll 8
    for (uint round = 0; round < rounds; ++round)
        word = (word ^ (word >> 15)) * 0x9E3779B9u;
    out[i] = word;
}

kernel void reference(global uint* out, global const uint* in, uint count, uint rounds) {
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    uint word = in[i];
    for (uint left = rounds; left > 0; --left) {
        word ^= word / 32768;
        word *= 0x9E3779B9u;
    }
    out[i] = word;
}
