#include "core/report/csv.h"

#include "core/model/text.h"

#include <QString>
#include <fmt/core.h>

#include <cmath>

namespace ks {
namespace {

class CsvWriter {
public:
    void text(std::string_view content) {
        std::string cell = QString::fromUtf8(content.data(), static_cast<qsizetype>(content.size())).toStdString();
        // A spreadsheet takes such a cell for a formula, quoted or not.
        if (trimmed(cell).find_first_of("=+-@") == 0 || cell.find_first_of("\t\r") == 0)
            cell.insert(0, 1, '\'');
        if (cell.find_first_of(",;\"\r\n") != std::string::npos)
            cell = '"' + joined(split(cell, '"'), "\"\"") + '"';
        m_row.push_back(std::move(cell));
    }

    void texts(std::initializer_list<std::string_view> contents) {
        for (const std::string_view content : contents)
            text(content);
    }

    /// Nine digits hold a second to the nanosecond, without the noise of binary fractions.
    void figure(std::optional<double> value) {
        m_row.push_back(value && std::isfinite(*value) ? fmt::format("{:.9g}", *value) : "");
    }

    void exact(const Value& value) {
        if (const auto* choice = std::get_if<std::string>(&value))
            text(*choice);
        else
            m_row.push_back(exactValue(value));
    }

    void endRow() {
        m_text += joined(m_row, ",") + "\r\n";
        m_row.clear();
    }

    [[nodiscard]] std::string finish() { return std::move(m_text); }

private:
    std::vector<std::string> m_row;
    std::string m_text;
};

void writeKeyHeader(CsvWriter& csv, const Run& run) {
    csv.texts({"scenario", "device", "variant"});
    for (const ParameterInfo& parameter : run.experiment.parameters)
        csv.text(parameter.name);
}

void writeKey(CsvWriter& csv, const Run& run, const PointResult& point) {
    csv.texts({run.experiment.id, run.device.name, point.variant});
    for (const ParameterInfo& parameter : run.experiment.parameters) {
        const auto setting = point.settings.find(parameter.name);
        csv.exact(setting != point.settings.end() ? setting->second : "");
    }
}

std::optional<double> partOf(const std::optional<Estimate>& estimate, double Estimate::*part = &Estimate::median) {
    return estimate ? std::optional((*estimate).*part) : std::nullopt;
}

} // namespace

std::string pointsCsv(const Run& run) {
    CsvWriter csv;
    writeKeyHeader(csv, run);
    csv.texts({"status", "verified", "samples", "time_s", "time_low_s", "time_high_s", "wall_s", "bytes_per_s",
               "flop_per_s", "note"});
    csv.endRow();
    for (const PointResult& point : run.points) {
        writeKey(csv, run, point);
        csv.texts({toString(point.status), toString(point.verified)});
        csv.exact(static_cast<double>(point.samples.size()));
        csv.figure(partOf(point.time));
        csv.figure(partOf(point.time, &Estimate::low));
        csv.figure(partOf(point.time, &Estimate::high));
        csv.figure(point.wallSeconds);
        csv.figure(partOf(figureOf(point, Figure::Bandwidth)));
        csv.figure(partOf(figureOf(point, Figure::Flops)));
        csv.text(point.note);
        csv.endRow();
    }
    return csv.finish();
}

std::string samplesCsv(const Run& run) {
    CsvWriter csv;
    writeKeyHeader(csv, run);
    csv.texts({"status", "sample", "time_s", "wall_s"});
    csv.endRow();
    for (const PointResult& point : run.points) {
        for (std::size_t index = 0; index < point.samples.size(); ++index) {
            writeKey(csv, run, point);
            csv.text(toString(point.status));
            csv.exact(static_cast<double>(index));
            csv.figure(point.samples[index].deviceSeconds);
            csv.figure(point.samples[index].wallSeconds);
            csv.endRow();
        }
    }
    return csv.finish();
}

std::string profileCsv(const DeviceProfile& profile) {
    CsvWriter csv;
    csv.texts({"device", "metric", "value", "unit", "status", "note"});
    csv.endRow();
    for (const Metric& metric : profile.metrics) {
        csv.texts({profile.device.name, metric.name});
        csv.figure(metric.value);
        csv.texts({metric.unit, toString(metric.status), metric.note});
        csv.endRow();
    }
    return csv.finish();
}

} // namespace ks
