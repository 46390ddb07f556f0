#include "ui/panels/device_picker.h"

#include "ui/models/captions.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>

namespace ks::ui {
namespace {

QString deviceTip(const DeviceInfo& device) {
    QString rows;
    for (const Fact& fact : factsOf(device))
        rows += QString("<tr><td>%1&nbsp;&nbsp;</td><td>%2</td></tr>").arg(fact.name, fact.value.toHtmlEscaped());
    return "<b>" + toQt(device.name).toHtmlEscaped() + "</b><br>" + describeDriver(device).toHtmlEscaped() + "<table>" +
           rows + "</table>";
}

} // namespace

DevicePicker::DevicePicker(DeviceSession& devices)
    : m_devices(devices), m_list(new QComboBox), m_facts(new PlainLabel({}, Tone::Muted)) {
    m_list->setObjectName("Device");
    m_list->setAccessibleName("Device");
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_list->setMaximumWidth(64 * fontMetrics().averageCharWidth());
    m_list->setMinimumWidth(16 * fontMetrics().averageCharWidth());
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 6, 0);
    row->setSpacing(10);
    row->addWidget(m_list);
    row->addWidget(m_facts, 1);
    connect(m_list, &QComboBox::activated, &devices, &DeviceSession::choose);
    connect(&devices, &DeviceSession::listed, this, &DevicePicker::follow);
    connect(&devices, &DeviceSession::deviceChanged, this, &DevicePicker::follow);
    follow();
}

void DevicePicker::follow() {
    m_list->clear();
    m_list->setPlaceholderText(m_devices.listing() ? "Looking for devices…" : "No device");
    for (const DeviceInfo& device : m_devices.devices()) {
        m_list->addItem(toQt(device.name));
        m_list->setItemData(m_list->count() - 1, deviceTip(device), Qt::ToolTipRole);
    }
    const DeviceInfo* chosen = m_devices.chosen();
    m_list->setCurrentIndex(chosen ? static_cast<int>(m_devices.chosenIndex().value_or(0)) : -1);
    m_list->setEnabled(m_list->count() > 0);
    m_facts->setText(chosen ? summariseDevice(*chosen) : QString());
    setToolTip(chosen ? deviceTip(*chosen) : QString());
}

} // namespace ks::ui
