static uint stage(uint word) {
    return (word ^ (word >> 15)) * 0x9E3779B9u;
}

kernel void one_stage(global uint* data, uint count) {
    const size_t i = get_global_id(0);
    if (i < count)
        data[i] = stage(data[i]);
}

kernel void fused(global uint* data, uint count) {
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    uint word = data[i];
#pragma unroll
    for (int done = 0; done < STAGES; ++done)
        word = stage(word);
    data[i] = word;
}

kernel void reference(global uint* data, uint count) {
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    for (uint left = STAGES; left > 0; --left) {
        data[i] ^= data[i] / 32768;
        data[i] *= 0x9E3779B9u;
    }
}
