kernel void copy(global float* out, global const float* in, uint size) {
    const uint i = get_global_id(0);
    if (i < size * size / 4)
        ((global float4*)out)[i] = ((global const float4*)in)[i];
    else if (4 * i < size * size)
        out[4 * i] = in[4 * i]; // An odd square is one more than a multiple of four.
}

kernel void naive(global float* out, global const float* in, uint size) {
    const uint column = get_global_id(0);
    const uint row = get_global_id(1);
    if (row < size && column < size)
        out[column * size + row] = in[row * size + column];
}

kernel void copy_reference(global float* out, global const float* in, uint size) {
    const uint i = get_global_id(0);
    if (i < size * size)
        out[i] = in[i];
}

kernel void reference(global float* out, global const float* in, uint size) {
    const uint i = get_global_id(0);
    if (i < size * size)
        out[i] = in[i % size * size + i / size];
}
