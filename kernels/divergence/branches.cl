// Four chaotic maps of one multiply-add each. They differ in form, so the compiler cannot merge them into one loop.
static float follow(uint path, float x) {
    if (path == 0) {
#pragma unroll 32
        for (int step = 0; step < STEPS; ++step)
            x = fma(x, x, -1.9f);
    } else if (path == 1) {
#pragma unroll 32
        for (int step = 0; step < STEPS; ++step)
            x = fma(-x, x, 1.8f);
    } else if (path == 2) {
#pragma unroll 32
        for (int step = 0; step < STEPS; ++step)
            x = fma(fabs(x), -1.9f, 1.0f);
    } else {
#pragma unroll 32
        for (int step = 0; step < STEPS; ++step)
            x = fma(fabs(x), 1.7f, -1.0f);
    }
    return x;
}

kernel void branching(global float* out, global const float* in, uint count, uint run, uint paths) {
    const uint i = get_global_id(0);
    if (i < count)
        out[i] = follow(i / run % paths, in[i]);
}

kernel void branchless(global float* out, global const float* in, uint count, uint run, uint paths) {
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    float result = 0;
    for (uint path = 0; path < paths; ++path) {
        // Weights, since a compiler may turn a selection back into a branch.
        result += (float)(path == i / run % paths) * follow(path, in[i]);
    }
    out[i] = result;
}

// The first work-items take all the runs of the first branch, the next ones those of the second, and so on.
kernel void regrouped(global float* out, global const float* in, uint count, uint run, uint paths) {
    const uint runs_per_path = (count + run * paths - 1) / (run * paths);
    const uint item = get_global_id(0);
    const uint path = item / run / runs_per_path;
    const uint i = (item / run % runs_per_path * paths + path) * run + item % run;
    if (path < paths && i < count)
        out[i] = follow(path, in[i]);
}

kernel void reference(global float* out, global const float* in, uint count, uint run, uint paths) {
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    const uint path = i / run % paths;
    const float factor = path == 0 ? 1.0f : path == 1 ? -1.0f : path == 2 ? -1.9f : 1.7f;
    const float addend = path == 0 ? -1.9f : path == 1 ? 1.8f : path == 2 ? 1.0f : -1.0f;
    float x = in[i];
    for (uint step = 0; step < STEPS; ++step)
        x = path < 2 ? fma(factor * x, x, addend) : fma(fabs(x), factor, addend);
    out[i] = x;
}
