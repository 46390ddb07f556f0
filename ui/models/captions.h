#pragma once

#include "core/model/problem.h"
#include "core/model/profile.h"
#include "core/model/run.h"

#include <QStringList>

// The model's values in words, as plain text.
namespace ks::ui {

QString labelOf(const ParameterInfo& parameter);
QString nameOf(Figure figure);
QString nameOf(Status status);

/// "Block 256 B" for each of `settings` that `before` lacks or gives another value, in the manifest's order.
QStringList describeSettings(const ExperimentInfo& experiment, const Settings& settings, const Settings& before = {});

/// "Wrong: element 3 is 9, not 6." A point that is ok gives its note alone.
QString describeStatus(const PointResult& point);

/// "GPU · 132 compute units · 79.2 GiB"
QString summariseDevice(const DeviceInfo& device);

/// Vendor, platform, driver and OpenCL version.
QString describeDriver(const DeviceInfo& device);

struct Fact {
    QString name;
    QString value;
};

std::vector<Fact> factsOf(const DeviceInfo& device);

/// "2031-05-14 09:30", in local time.
QString describeDate(std::chrono::sys_seconds time);

/// "cold cache"
QString nameOf(CacheState state);

/// Where and when figures come from, for whatever leaves the window.
QString provenance(const DeviceInfo& device, std::chrono::sys_seconds when, std::string_view version);

} // namespace ks::ui
