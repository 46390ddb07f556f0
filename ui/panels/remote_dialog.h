#pragma once

#include "ui/models/device_session.h"

namespace ks::ui {

/// Asks for the command that starts a far machine's runner, offering those that were used before, and adds it.
void askForRemote(QWidget* parent, DeviceSession& devices);

} // namespace ks::ui
