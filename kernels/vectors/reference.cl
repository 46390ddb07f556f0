kernel void reference(global float* out, global const float* a, global const float* b, uint count, uint steps) {
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    float x = a[i] * b[i];
    for (uint step = 0; step < steps; ++step)
        x = fma(x, x, -1.9f);
    out[i] = x;
}
