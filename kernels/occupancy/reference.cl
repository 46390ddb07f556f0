kernel void reference(global float* out, global const float* in, uint count, uint steps) {
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    float x = in[i];
    for (uint step = 0; step < steps; ++step)
        x = fma(x, x, -1.9f);
    out[i] = x;
}
