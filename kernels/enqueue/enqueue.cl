// Each work-item takes four words at once. The last one takes what is left, word by word.

kernel void plus(global uint* out, global const uint* x, global const uint* y, uint words) {
    const uint i = get_global_id(0);
    if (i < words / 4) {
        ((global uint4*)out)[i] = ((global const uint4*)x)[i] + ((global const uint4*)y)[i];
    } else {
        for (uint word = 4 * i; word < words; ++word)
            out[word] = x[word] + y[word];
    }
}

kernel void minus(global uint* out, global const uint* x, global const uint* y, uint words) {
    const uint i = get_global_id(0);
    if (i < words / 4) {
        ((global uint4*)out)[i] = ((global const uint4*)x)[i] - ((global const uint4*)y)[i];
    } else {
        for (uint word = 4 * i; word < words; ++word)
            out[word] = x[word] - y[word];
    }
}

kernel void reference(global uint* out, global const uint* x, global const uint* y, int sign, uint words) {
    const size_t i = get_global_id(0);
    if (i < words)
        out[i] = x[i] + (uint)sign * y[i];
}
