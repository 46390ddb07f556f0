#include "core/report/profile_store.h"

#include "core/json/model_json.h"
#include "core/report/output_file.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QStandardPaths>

#include <algorithm>

namespace ks {

namespace {

constexpr int profileVersion = 1;

QDir profileFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/kernelscope/profiles"};
}

QString profilePath(const DeviceInfo& device) {
    const Json identity{device.address.runner, device.platform, device.name, device.driver, device.computeUnits};
    const QByteArray hash =
        QCryptographicHash::hash(QByteArray::fromStdString(toText(identity)), QCryptographicHash::Sha256);
    return profileFolder().filePath(QString::fromLatin1(hash.toHex().left(32)) + ".json");
}

} // namespace

std::string profileJson(const DeviceProfile& profile) {
    return toText({{"format", "kernelscope-profile"},
                   {"version", profileVersion},
                   {"taken", profile.taken.time_since_epoch().count()},
                   {"device", profile.device},
                   {"metrics", profile.metrics},
                   {"latencyCurve", profile.latencyCurve}}) +
           '\n';
}

std::optional<DeviceProfile> loadProfile(const DeviceInfo& device) {
    QFile file(profilePath(device));
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    try {
        const Json stored = Json::parse(file.readAll().toStdString());
        if (stored.at("version") != profileVersion)
            return std::nullopt;
        return DeviceProfile{device,
                             std::chrono::sys_seconds(std::chrono::seconds(stored.at("taken").get<std::int64_t>())),
                             stored.at("metrics"), stored.at("latencyCurve")};
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

void storeProfile(const DeviceProfile& profile) {
    if (std::ranges::count(profile.metrics, Status::Cancelled, &Metric::status) > 0)
        return;
    if (const std::optional<DeviceProfile> known = loadProfile(profile.device);
        profile.failed() && known && !known->failed())
        return;
    profileFolder().mkpath(".");
    writeFile(profilePath(profile.device).toStdString(), profileJson(profile));
}

} // namespace ks
