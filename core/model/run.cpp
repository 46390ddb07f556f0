#include "core/model/run.h"

#include <algorithm>

namespace ks {

const ParameterInfo* ExperimentInfo::parameter(std::string_view name) const {
    const auto found = std::ranges::find(parameters, name, &ParameterInfo::name);
    return found == parameters.end() ? nullptr : &*found;
}

const VariantInfo* ExperimentInfo::variant(std::string_view name) const {
    const auto found = std::ranges::find(variants, name, &VariantInfo::name);
    return found == variants.end() ? nullptr : &*found;
}

void Run::place(std::size_t index, PointResult point) {
    if (index == points.size())
        points.push_back(std::move(point));
    else
        points.at(index) = std::move(point);
}

bool Run::failed() const {
    return std::ranges::any_of(points, [this](const PointResult& point) {
        const VariantInfo* variant = experiment.variant(point.variant);
        return isFailure(point.status) && !(variant && variant->flawed);
    });
}

std::string_view programVersion() {
    return KERNELSCOPE_VERSION;
}

} // namespace ks
