kernel void overrun(global uint* out, local uint* shared) {
    out[get_global_id(0) + 1] = 1;
}

kernel void race(global uint* out, local uint* shared) {
    const uint i = get_local_id(0);
    shared[i] = i;
    out[i] = shared[7 - i];
}

kernel void uninitialised(global uint* out, local uint* shared) {
    out[get_global_id(0)] = shared[get_local_id(0)];
}
