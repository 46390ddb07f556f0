#pragma once

#include "tests/support/child_process.h"
#include "tests/support/csv_reader.h"
#include "tests/support/sandbox.h"

#include <gmock/gmock.h>

#include <map>

namespace ks::test {

/// Captures a case of the test program, in a folder of its own that is also the working one.
class Capture : public testing::Test {
protected:
    using Words = std::vector<std::string>;

    Capture() { std::filesystem::current_path(folder.path()); }
    ~Capture() override { std::filesystem::current_path(m_before); }

    static Words commandFor(const Words& program, Words options = {}, const std::string& out = "out") {
        options.insert(options.begin(), {"capture", "--out", out, "--csv", "kernels.csv"});
        options.emplace_back("--");
        options.insert(options.end(), program.begin(), program.end());
        return options;
    }

    static ProcessResult capture(Words arguments, const Words& options = {}, const std::string& out = "out") {
        arguments.insert(arguments.begin(), testProgram);
        return kernelscope(commandFor(arguments, options, out));
    }

    /// A column of the last capture's table, by kernel.
    [[nodiscard]] std::map<std::string, std::string> byKernel(std::string_view column) const {
        const std::string table = folder.read("kernels.csv");
        std::map<std::string, std::string> cells;
        for (const std::string& kernel : csvColumn(table, "kernel"))
            cells.emplace(kernel, csvColumn(table, column).at(cells.size()));
        return cells;
    }

    /// "ok/yes"; anything else comes with its note.
    static std::string replay(const std::string& experiment) {
        const ProcessResult run = kernelscope({"run", "out/" + experiment, "--point-budget", "0.01", "--csv", "-"});
        if (run.output.empty())
            return run.errors;
        const std::string verdict =
            csvColumn(run.output, "status").at(0) + '/' + csvColumn(run.output, "verified").at(0);
        return verdict == "ok/yes" ? verdict : verdict + ": " + csvColumn(run.output, "note").at(0);
    }

    void edit(const std::string& name, std::string_view from, std::string_view to) const {
        folder.write(name, replaced(folder.read(name), from, to));
    }

    TemporaryFolder folder;

private:
    std::filesystem::path m_before = std::filesystem::current_path();
};

} // namespace ks::test
