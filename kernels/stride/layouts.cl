// Each work-item sums the first `fields` fields of its record.

kernel void array_of_structures(global uint* out, global const uint* data, uint records, uint offset, uint stride,
                                uint fields) {
    const size_t i = get_global_id(0);
    if (i >= records)
        return;
    global const uint* record = data + offset + i * stride;
    uint sum = record[0];
    for (uint field = 1; field < fields; ++field)
        sum += record[field];
    out[i] = sum;
}

kernel void structure_of_arrays(global uint* out, global const uint* data, uint records, uint offset, uint stride,
                                uint fields) {
    const size_t i = get_global_id(0);
    if (i >= records)
        return;
    global const uint* first = data + offset + i;
    uint sum = first[0];
    for (uint field = 1; field < fields; ++field)
        sum += first[(size_t)field * records];
    out[i] = sum;
}

kernel void reference(global uint* out, global const uint* data, uint records, uint offset, uint fields,
                      uint record_step, uint field_step) {
    const ulong i = get_global_id(0);
    if (i >= records)
        return;
    uint sum = 0;
    for (ulong field = 0; field < fields; ++field)
        sum += data[offset + i * record_step + field * field_step];
    out[i] = sum;
}
