// Each work-item walks 64 values, and hands in its running total whenever the bin changes.
kernel void reference(global uint* sums, global const uint* data, uint count, uint bins, uint read_data) {
    const uint first = get_global_id(0) * 64;
    uint current = 0;
    uint total = 0;
    for (uint index = first; index < min(first + 64, count); ++index) {
        const uint bin = (read_data ? data[index] / 4 : index) % bins;
        if (bin != current) {
            atomic_add(&sums[current], total);
            current = bin;
            total = 0;
        }
        total += read_data ? 1 + data[index] % 4 : 1;
    }
    atomic_add(&sums[current], total);
}
