#include "tests/kernels/host_model.h"

namespace ks::test {
namespace {

Outputs transposeOnHost(const Inputs& in) {
    const std::size_t size = in.number("size");
    Floats matrix = in.floats("in");
    for (std::size_t row = 0; row < size && !in.is("copy"); ++row) {
        for (std::size_t column = 0; column < row; ++column)
            std::swap(matrix[row * size + column], matrix[column * size + row]);
    }
    return {{"out", bytesOf(matrix)}};
}

Outputs matmulOnHost(const Inputs& in) {
    const std::size_t size = in.number("size");
    const Floats a = in.floats("a");
    const Floats b = in.floats("b");
    Floats c(size * size);
    for (std::size_t element = 0; element < c.size(); ++element) {
        double sum = 0;
        for (std::size_t k = 0; k < size; ++k)
            sum += double{a[element / size * size + k]} * b[k * size + element % size];
        c[element] = static_cast<float>(sum);
    }
    return {{"c", bytesOf(c)}};
}

} // namespace

std::vector<HostModel> matrixModels() {
    return {
        {"transpose", transposeOnHost, {"size=67", "size=22 tile=7 group=24"}, {"size=1", "size=256"}},
        {"matmul",
         matmulOnHost,
         {"size=19 tile_m=9 tile_n=10 tile_k=6 item_m=3 item_n=2 width=1 stages=1",
          "variant=blocked size=19 tile_m=9 tile_n=10 tile_k=5 item_m=3 item_n=2 width=1 stages=1",
          "size=19 tile_m=8 tile_n=16 tile_k=6 item_m=2 item_n=4 width=2 stages=2",
          "size=12 tile_m=4 tile_n=4 tile_k=4 item_m=2 item_n=2 width=2 stages=2",
          "size=16 tile_m=16 tile_n=8 tile_k=4 item_m=8 item_n=4 width=4 stages=2"},
         {"size=256"}},
    };
}

} // namespace ks::test
