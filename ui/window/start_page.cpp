#include "ui/window/start_page.h"

#include "core/scenario/library.h"
#include "ui/models/captions.h"
#include "ui/models/qt_text.h"
#include "ui/panels/icons.h"

#include <QApplication>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace ks::ui {
namespace {

/// A label whose size follows the page's font.
class Heading : public PlainLabel {
public:
    Heading(const QString& words, double scale, Tone tone = Tone::Plain) : PlainLabel(words, tone), m_scale(scale) {}

    void follow(const QFont& page) {
        setEmphasis(m_scale * page.pointSizeF() / QApplication::font().pointSizeF(), true);
    }

private:
    double m_scale;
};

class Card : public QWidget {
public:
    Card(Icon icon, const QString& title, const QString& words) : m_icon(iconOf(icon, QPalette::Link)) {
        auto* heading = new Heading(title, 1.25);
        heading->setContentsMargins(iconSide + 10, 0, 0, 0);
        heading->setMinimumHeight(iconSide);
        auto* text = new PlainLabel(words, Tone::Muted);
        text->setWordWrap(true);
        m_column->setContentsMargins(margin, margin, margin, margin);
        m_column->addWidget(heading);
        m_column->addWidget(text);
        m_column->addSpacing(6);
        m_column->addStretch();
    }

    void add(QWidget* widget) { m_column->addWidget(widget); }

    QPushButton* addButton(const QString& name, const QString& help) {
        auto* button = new QPushButton(plainButtonText(name));
        button->setObjectName("Start: " + name);
        button->setToolTip(plainTip(help));
        add(button);
        return button;
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(palette().color(QPalette::Mid));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        m_icon.paint(&painter, margin, margin, iconSide, iconSide);
    }

private:
    static constexpr int margin = 16;
    static constexpr int iconSide = 28;

    QIcon m_icon;
    QVBoxLayout* m_column = new QVBoxLayout(this);
};

} // namespace

StartPage::StartPage(const DeviceSession& devices) : m_devices(devices) {
    setObjectName("Start page");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    auto* cards = new QHBoxLayout;
    cards->setSpacing(18);
    for (QWidget* card : {makeLearningCard(), makeKernelCard(), makeDeviceCard()})
        cards->addWidget(card, 1);

    auto* column = new QVBoxLayout;
    column->addStretch(1);
    column->addWidget(new Heading("Why is your kernel slow?", 2));
    column->addWidget(
        new PlainLabel("Find out on your own device. Each result is checked before it is timed.", Tone::Muted));
    column->addSpacing(12);
    column->addLayout(cards);
    column->addSpacing(14);
    column->addLayout(makeCatalogue());
    column->addStretch(1);
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->addStretch(1);
    row->addLayout(column, 12);
    row->addStretch(1);
    setWidget(page);

    for (const auto signal : {&DeviceSession::listed, &DeviceSession::deviceChanged, &DeviceSession::profileChanged})
        connect(&devices, signal, this, &StartPage::describeDevice);
    describeDevice();
}

QWidget* StartPage::makeLearningCard() {
    auto* card =
        new Card(Icon::Experiments, "Learn from an experiment",
                 "Move a control, and watch time and bandwidth respond. A short lesson explains what you see.");
    for (const ScenarioPtr& scenario : builtInExperiments()) {
        if (!scenario->featured.empty()) {
            connect(card->addButton(toQt(scenario->featured), toQt(scenario->question)), &QPushButton::clicked, this,
                    [this, scenario] { Q_EMIT experimentWanted(scenario); });
        }
    }
    return card;
}

QWidget* StartPage::makeKernelCard() {
    auto* card = new Card(Icon::Kernel, "Work on your own kernel",
                          "See which line costs the time, edit it, and measure the gain. You need no host code.");
    connect(card->addButton("Open a kernel file…", "A file of OpenCL C, such as blur.cl"), &QPushButton::clicked, this,
            &StartPage::kernelWanted);
    connect(card->addButton("Capture a program", "Take the kernels and data of a program that uses OpenCL"),
            &QPushButton::clicked, this, &StartPage::captureWanted);
    connect(card->addButton("Read the tutorial", "Your own kernel in ten minutes"), &QPushButton::clicked, this,
            &StartPage::tutorialWanted);
    return card;
}

QWidget* StartPage::makeDeviceCard() {
    auto* card = new Card(Icon::Device, "Measure this device",
                          "Find its peak bandwidth and arithmetic rate, and its caches. This can take a minute.");
    m_device->setWordWrap(true);
    card->add(m_device);
    m_measure = card->addButton("Measure its limits", "They are kept, and each result is then shown against them");
    connect(m_measure, &QPushButton::clicked, this, &StartPage::profileWanted);
    return card;
}

QLayout* StartPage::makeCatalogue() {
    auto* row = new QHBoxLayout;
    row->setSpacing(18);
    std::map<std::string, QVBoxLayout*> topics;
    for (const ScenarioPtr& scenario : builtInExperiments()) {
        QVBoxLayout*& column = topics[scenario->topic];
        if (!column) {
            column = new QVBoxLayout;
            column->setSpacing(0);
            auto* heading = new Heading(toQt(scenario->topic), 1, Tone::Accent);
            heading->setContentsMargins(6, 0, 0, 3);
            column->addWidget(heading);
            row->addLayout(column, 1);
        }
        auto* button = new QToolButton;
        button->setAutoRaise(true);
        button->setText(plainButtonText(toQt(scenario->title)));
        button->setToolTip(plainTip(toQt(scenario->question)));
        connect(button, &QToolButton::clicked, this, [this, scenario] { Q_EMIT experimentWanted(scenario); });
        column->addWidget(button, 0, Qt::AlignLeft);
    }
    for (const auto& [topic, column] : topics)
        column->addStretch();
    return row;
}

void StartPage::describeDevice() {
    const DeviceInfo* device = m_devices.chosen();
    const char* none = m_devices.listing() ? "Looking for devices…"
                                           : "No OpenCL device was found. The experiments show a recording instead.";
    m_device->setText(device ? toQt(device->name) + '\n' + summariseDevice(*device) : none);
    m_measure->setText(m_devices.profile() ? "Show its limits" : "Measure its limits");
    m_measure->setEnabled(device != nullptr);
}

void StartPage::resizeEvent(QResizeEvent* event) {
    QFont scaled;
    const double scale = std::clamp(std::min(width() / 1150.0, height() / 580.0), 1.0, 1.6);
    scaled.setPointSizeF(std::floor(scale * QApplication::font().pointSizeF()));
    widget()->setFont(scaled);
    for (QLabel* label : findChildren<QLabel*>()) {
        if (auto* heading = dynamic_cast<Heading*>(label))
            heading->follow(scaled);
    }
    QScrollArea::resizeEvent(event);
}

} // namespace ks::ui
