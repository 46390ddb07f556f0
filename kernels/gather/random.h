// Maps [0, 2^32) onto [0, limit). It takes a hash's best bits, and needs no division.
static uint scaled(uint bits, uint limit) {
    return (uint)(((ulong)bits * limit) >> 32);
}

// A well-mixed number below `limit` for each request.
static uint random_below(uint limit, uint request) {
    uint bits = (request + 1) * 0x9E3779B9u;
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35u;
    return scaled(bits, limit);
}
