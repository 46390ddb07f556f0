#define STREAMS 1
#include "one_shape.cl"
#define STREAMS 2
#include "one_shape.cl"
#define STREAMS 4
#include "one_shape.cl"

#undef WIDTH
