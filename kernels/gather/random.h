// A well-mixed number below `limit` for each request. Scaling takes the hash's best bits and needs no division.
static uint random_below(uint limit, uint request) {
    uint bits = (request + 1) * 0x9E3779B9u;
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35u;
    return (uint)(((ulong)bits * limit) >> 32);
}
