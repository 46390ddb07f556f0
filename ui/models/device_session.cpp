#include "ui/models/device_session.h"

#include "core/model/text.h"
#include "core/report/profile_store.h"

namespace ks::ui {

void DeviceSession::list(const std::string& runner, const std::string& choice) {
    m_engine.start(ListDevicesRequest{runner}, [this, choice, found = std::make_shared<DevicesListed>()](Event event) {
        if (auto* listing = std::get_if<DevicesListed>(&event))
            *found = std::move(*listing);
        const auto* end = std::get_if<Finished>(&event);
        if (!end)
            return;
        m_listing = false;
        if (!end->problem && !end->stopped) {
            adopt(std::move(*found), choice);
            return;
        }
        Q_EMIT listed();
        if (end->problem)
            Q_EMIT failed(*end->problem);
    });
    m_listing = true;
    Q_EMIT listed();
}

void DeviceSession::adopt(DevicesListed listing, const std::string& choice) {
    m_devices = std::move(listing.devices);
    m_chosen.reset();
    m_profile.reset();
    Q_EMIT listed();
    if (!listing.warnings.empty())
        Q_EMIT failed({joined(listing.warnings, " "), "Check that platform's driver; the others can be used."});
    try {
        choose(chooseDevice(m_devices, choice));
    } catch (const ProblemError& error) {
        Q_EMIT deviceChanged();
        Q_EMIT failed(error.problem());
    }
}

void DeviceSession::choose(std::size_t index) {
    if (m_chosen == index)
        return;
    if (m_underWay)
        m_engine.stop();
    m_underWay.reset();
    m_profile = loadProfile(m_devices.at(index));
    m_chosen = index;
    Q_EMIT deviceChanged();
    Q_EMIT profileChanged();
}

void DeviceSession::takeProfile() {
    if (!chosen())
        return;
    m_engine.start(ProfileRequest{*chosen()}, [this](Event event) {
        if (auto* update = std::get_if<ProfileUpdated>(&event); update && m_underWay) {
            adopt(std::move(*update));
        } else if (const auto* end = std::get_if<Finished>(&event)) {
            m_underWay.reset();
            Q_EMIT profileChanged();
            if (end->problem)
                Q_EMIT failed(*end->problem);
        }
    });
    m_underWay = DeviceProfile{.device = *chosen()};
    Q_EMIT profileChanged();
}

void DeviceSession::adopt(ProfileUpdated update) {
    m_underWay = std::move(update.profile);
    if (update.complete) {
        m_profile = m_underWay;
        try {
            storeProfile(*m_profile);
        } catch (const ProblemError& error) {
            Q_EMIT failed(error.problem());
        }
    }
    Q_EMIT profileChanged();
}

} // namespace ks::ui
