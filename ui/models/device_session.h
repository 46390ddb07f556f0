#pragma once

#include "ui/models/engine_client.h"

namespace ks::ui {

/// The devices, the one that is chosen, and its profile.
class DeviceSession : public QObject {
    Q_OBJECT

public:
    explicit DeviceSession(EngineClient& engine) : m_engine(engine) {}

    /// Lists the devices of a runner (empty for this machine), then chooses as `--device` does.
    void list(const std::string& runner, const std::string& choice);
    void choose(std::size_t index);
    void takeProfile();

    [[nodiscard]] const std::vector<DeviceInfo>& devices() const { return m_devices; }
    [[nodiscard]] std::optional<std::size_t> chosenIndex() const { return m_chosen; }
    [[nodiscard]] const DeviceInfo* chosen() const { return m_chosen ? &m_devices[*m_chosen] : nullptr; }
    [[nodiscard]] bool listing() const { return m_listing; }

    /// The last complete profile of the chosen device, if there is one.
    [[nodiscard]] const DeviceProfile* profile() const { return m_profile ? &*m_profile : nullptr; }

    /// The profile that is being taken, if one is.
    [[nodiscard]] const DeviceProfile* profileUnderWay() const { return m_underWay ? &*m_underWay : nullptr; }

Q_SIGNALS:
    void listed();
    void deviceChanged();
    void profileChanged();
    void failed(const ks::Problem& problem);

private:
    void adopt(DevicesListed listing, const std::string& choice);
    void adopt(ProfileUpdated update);

    EngineClient& m_engine;
    std::vector<DeviceInfo> m_devices;
    std::optional<std::size_t> m_chosen;
    std::optional<DeviceProfile> m_profile;
    std::optional<DeviceProfile> m_underWay;
    bool m_listing = false;
};

} // namespace ks::ui
