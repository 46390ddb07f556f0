#pragma once

#include "tests/support/engine_driver.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

namespace ks::test {

/// A folder of files, and an engine on the CPU device.
class OnDevice : public testing::Test {
protected:
    /// Measures the folder's experiment at one setting.
    Outcome measure(const std::string& subfolder = {}, Settings settings = {}) {
        return drive(engine, quickSweep(openScenario(folder.path(subfolder)), device, std::move(settings)));
    }

    TemporaryFolder folder;
    Engine engine;
    DeviceInfo device = cpuDevice(engine);
};

template <typename Number>
std::string rawBytes(const std::vector<Number>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
}

/// As numpy.save writes it.
inline std::string npyFile(const std::string& type, const std::string& shape, const std::string& values,
                           const std::string& fortran = "False") {
    std::string header = "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': (" + shape + "), }";
    header.resize(117, ' ');
    return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + '\n' + values;
}

} // namespace ks::test
