#pragma once

#include <QWidget>

namespace ks::ui {

/// The way from a capture to a measured gain, which the Capture page shows until it has something else.
class CaptureIntroduction : public QWidget {
public:
    CaptureIntroduction();
};

} // namespace ks::ui
