#include "ui/explain/diagnosis_pane.h"

#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QToolButton>

namespace ks::ui {
namespace {

PlainLabel* addParagraph(QLayout& layout, std::string_view text, Tone tone = Tone::Plain) {
    auto* label = new PlainLabel(toQt(text), tone);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layout.addWidget(label);
    label->setHidden(text.empty());
    return label;
}

QComboBox* makeTargetChoice(DiagnosisSession& diagnoses) {
    auto* choice = new QComboBox;
    choice->setObjectName("Explain for");
    choice->setAccessibleName("Explain for");
    choice->addItems({"For this device", "Like NVIDIA", "Like AMD", "Like Intel"});
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QObject::connect(choice, &QComboBox::currentIndexChanged, &diagnoses, [&diagnoses](int index) {
        diagnoses.setLike(index > 0 ? std::optional(static_cast<Vendor>(index - 1)) : std::nullopt);
    });
    return choice;
}

} // namespace

DiagnosisPane::DiagnosisPane(DiagnosisSession& diagnoses) : m_diagnoses(diagnoses) {
    setObjectName("Diagnosis");
    setAccessibleName("Diagnosis");
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    m_state->setObjectName("Diagnosis state");
    m_state->setWordWrap(true);
    m_try->setObjectName("Try changes");
    m_try->setToolTip("Time other work-groups and build options on the device, and check their output");
    m_list->setAccessibleName("Causes");
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setWidgetResizable(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setBackgroundRole(QPalette::Base);
    m_accesses->setObjectName("Access");
    m_accesses->setAccessibleName("Access to draw");
    m_accesses->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto* top = new QHBoxLayout;
    top->addWidget(makeTargetChoice(diagnoses), 1);
    top->addWidget(m_try);
    auto* detail = new QVBoxLayout(m_detail);
    detail->setContentsMargins({});
    detail->addWidget(m_accesses);
    detail->addWidget(m_warp);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 10, 12, 10);
    column->addLayout(top);
    column->addWidget(m_state);
    column->addWidget(m_list, 1);
    column->addWidget(m_detail);

    connect(m_try, &QPushButton::clicked, &diagnoses, &DiagnosisSession::tryTweaks);
    connect(m_accesses, &QComboBox::currentIndexChanged, this, &DiagnosisPane::draw);
    connect(&diagnoses, &DiagnosisSession::changed, this, &DiagnosisPane::rebuild);
    rebuild();
}

void DiagnosisPane::rebuild() {
    const Diagnosis none;
    const Diagnosis& diagnosis = m_diagnoses.diagnosis() ? *m_diagnoses.diagnosis() : none;
    m_state->setText(m_diagnoses.state());
    m_state->setHidden(m_diagnoses.state().isEmpty());
    m_try->setEnabled(m_diagnoses.canTryTweaks());

    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 4, 0);
    column->setSpacing(12);
    addParagraph(*column, diagnosis.summary)->setObjectName("Summary");
    int rank = 0;
    for (const Cause& cause : diagnosis.causes) {
        if (!cause.isLimit())
            column->addWidget(cardOf(cause, ++rank));
    }
    for (const std::string& note : diagnosis.notes)
        addParagraph(*column, note, Tone::Muted);
    column->addStretch(1);
    // A button of the old page may be what has led here.
    if (QWidget* old = m_list->takeWidget())
        old->deleteLater();
    m_list->setWidget(page);
    listDrawings(diagnosis);
}

QWidget* DiagnosisPane::cardOf(const Cause& cause, int rank) {
    const CauseInfo& info = infoOf(cause.kind);
    auto* card = new QWidget;
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins({});
    column->setSpacing(3);
    PlainLabel* title = addParagraph(*column, std::to_string(rank) + ". " + std::string(info.title));
    title->setObjectName(QString("Cause %1").arg(rank));
    title->setEmphasis(1, true);
    addParagraph(*column, cause.place(), Tone::Muted);
    addParagraph(*column, cause.describeGain(), cause.measuredWith ? Tone::Good : Tone::Accent)
        ->setObjectName(QString("Gain %1").arg(rank));
    addParagraph(*column, cause.seen);
    addParagraph(*column, cause.advice);

    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const QString& text, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setObjectName(QString("%1 %2").arg(text).arg(rank));
        connect(button, &QToolButton::clicked, this, act);
        buttons->addWidget(button);
    };
    if (cause.measuredWith)
        addButton("Apply", [this, tweak = *cause.measuredWith] { Q_EMIT tweakWanted(tweak); });
    if (cause.where.line > 0)
        addButton("Show line", [this, where = cause.where] { Q_EMIT lineWanted(where); });
    if (!info.lesson.empty())
        addButton("Lesson", [this, lesson = toQt(info.lesson)] { Q_EMIT lessonWanted(lesson); });
    buttons->addStretch(1);
    column->addLayout(buttons);
    return card;
}

void DiagnosisPane::listDrawings(const Diagnosis& diagnosis) {
    m_drawings.clear();
    m_accesses->clear();
    const auto add = [&](const SourceLocation& where, std::string_view what, const std::string& seen,
                         const WarpPicture& picture) {
        m_drawings.push_back({where, toQt(seen), picture});
        m_accesses->addItem((where.line > 0 ? toQt(where.file) + QString(":%1: ").arg(where.line) : QString()) +
                            toQt(what));
    };
    for (const Cause& cause : diagnosis.causes) {
        if (cause.picture)
            add(cause.where, infoOf(cause.kind).title, cause.seen, *cause.picture);
    }
    for (const AccessNote& access : diagnosis.accesses)
        add(access.where, access.kind + ", " + access.buffer, access.seen, access.picture);
    m_detail->setHidden(m_drawings.empty());
}

void DiagnosisPane::select(const SourceLocation& where) {
    if (const auto found = std::ranges::find(m_drawings, where, &Drawing::where); found != m_drawings.end())
        m_accesses->setCurrentIndex(static_cast<int>(found - m_drawings.begin()));
}

void DiagnosisPane::draw(int index) {
    if (index < 0)
        return;
    const Drawing& drawing = m_drawings.at(index);
    m_warp->present(drawing.picture);
    m_warp->setToolTip(plainTip(drawing.caption));
    m_warp->setAccessibleDescription(drawing.caption);
}

} // namespace ks::ui
