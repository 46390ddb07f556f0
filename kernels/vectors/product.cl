// An element-wise product, followed by STEPS dependent multiply-adds.
#if WIDTH == 1
typedef float floats;
#else
#define JOIN(type, width) type##width
#define VECTOR(type, width) JOIN(type, width)
typedef VECTOR(float, WIDTH) floats;
#endif

static float one_element(float a, float b) {
    float x = a * b;
#pragma unroll 128
    for (int step = 0; step < STEPS; ++step)
        x = fma(x, x, -1.9f);
    return x;
}

kernel void packed(global float* out, global const float* a, global const float* b, uint count) {
    const uint i = get_global_id(0);
    if (i < count / WIDTH) {
        floats x = ((global const floats*)a)[i] * ((global const floats*)b)[i];
#pragma unroll 128
        for (int step = 0; step < STEPS; ++step)
            x = fma(x, x, (floats)-1.9f);
        ((global floats*)out)[i] = x;
    } else if (WIDTH > 1) {
        // The last few elements do not fill a vector.
        for (uint element = i * WIDTH; element < count; ++element)
            out[element] = one_element(a[element], b[element]);
    }
}

kernel void scalar_loop(global float* out, global const float* a, global const float* b, uint count) {
    const uint first = get_global_id(0) * WIDTH;
    if (first + WIDTH <= count) {
        for (size_t offset = 0; offset < WIDTH; ++offset)
            out[first + offset] = one_element(a[first + offset], b[first + offset]);
    } else {
        for (uint element = first; element < count; ++element)
            out[element] = one_element(a[element], b[element]);
    }
}
