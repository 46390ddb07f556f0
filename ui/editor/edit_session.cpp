#include "ui/editor/edit_session.h"

#include "core/authoring/new_folder.h"
#include "core/scenario/input_files.h"
#include "ui/models/qt_text.h"

#include <QDateTime>
#include <QDir>
#include <QTimer>

namespace ks::ui {

EditSession::EditSession(ExperimentSession& session, EngineClient& engine) : m_session(session) {
    for (QTimer* timer : {&m_settle, &m_keep}) {
        timer->setSingleShot(true);
        timer->setInterval(100);
    }
    connect(&m_settle, &QTimer::timeout, this, &EditSession::takeOutsideChanges);
    connect(&m_keep, &QTimer::timeout, this, &EditSession::keepAll);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&session, &ExperimentSession::experimentChanged, this, &EditSession::follow);
    connect(&session, &ExperimentSession::choicesChanged, this, &EditSession::choicesChanged);
    connect(&session, &ExperimentSession::failed, this, qOverload<const Problem&>(&EditSession::mark));
    connect(&engine, &EngineClient::logged, this, [this](const QString& log) { mark(diagnosticsIn(log)); });
    try {
        importEditsFromSettings();
    } catch (const ProblemError& error) {
        const Problem problem{"The unsaved edits in the program's settings stay there for now. " +
                                  error.problem().cause,
                              "They are offered once that folder can be written."};
        QTimer::singleShot(0, this, [this, problem] { Q_EMIT failed(problem); });
    }
    m_left = findLeftEdits();
    follow();
}

EditSession::~EditSession() {
    if (m_keep.isActive())
        keepEach();
}

std::string EditSession::sourceOfVariant() const {
    const Choices& choices = m_session.choices();
    if (!choices.scenario)
        return {};
    for (const Variant& variant : choices.scenario->variants) {
        const auto* launch = std::get_if<KernelSpec>(&variant.sequence.steps.front().action);
        if (launch && variant.info.name == choices.focus.variant)
            return launch->sources.front().file;
    }
    return {};
}

void EditSession::follow() {
    const ScenarioPtr& scenario = m_session.scenario();
    if (!scenario || (m_open && m_open->loaded() == scenario))
        return;
    const std::string key = Document::keyOf(scenario);
    const auto known = std::ranges::find_if(m_documents, [&](const Document& one) {
        return one.loaded() == scenario || (!key.empty() && one.key() == key);
    });
    if (known == m_documents.end()) {
        m_open = &m_documents.emplace_back(scenario);
        restoreLatest();
    } else {
        m_open = &*known;
        if (m_open->loaded() != scenario)
            m_open->reopen(scenario);
        m_settle.start();
    }
    m_diagnostics.clear();
    m_dataVersions = dataVersions();
    watch();
    Q_EMIT replaced();
}

void EditSession::restoreLatest() {
    m_left = findLeftEdits();
    const auto latest = std::find_if(m_left.rbegin(), m_left.rend(),
                                     [this](const LeftEdits& left) { return left.experiment == m_open->key(); });
    if (latest != m_left.rend() && m_open->restoreEdits(*latest)) {
        m_left.erase(std::next(latest).base());
        m_keep.start();
    }
}

void EditSession::restore(const LeftEdits& left) {
    attempt([&] {
        if (m_open && m_open->key() == left.experiment && m_open->keptEditsPath() != left.path &&
            m_open->restoreEdits(left))
            m_keep.start();
        m_left = findLeftEdits();
        Q_EMIT replaced();
    });
}

bool EditSession::isAheadOfCharts() const {
    return m_open && std::ranges::any_of(m_open->files(), [this](const auto& file) {
               const auto measured = m_open->loaded()->files.find(file.first);
               return measured != m_open->loaded()->files.end() && measured->second != file.second;
           });
}

std::vector<const Document*> EditSession::unsaved() const {
    std::vector<const Document*> documents;
    for (const Document& document : m_documents) {
        if (!document.edits().empty())
            documents.push_back(&document);
    }
    return documents;
}

void EditSession::setText(const std::string& name, std::string text) {
    m_open->setText(name, std::move(text));
    if (!m_keep.isActive())
        m_keep.start();
    Q_EMIT stateChanged();
}

void EditSession::replaceText(const std::string& name, std::string text) {
    setText(name, std::move(text));
    Q_EMIT replaced();
}

bool EditSession::attempt(const std::function<void()>& action) {
    bool succeeded = true;
    try {
        action();
    } catch (const ProblemError& error) {
        mark(error.problem());
        Q_EMIT failed(error.problem());
        succeeded = false;
    }
    Q_EMIT stateChanged();
    return succeeded;
}

bool EditSession::load() {
    m_diagnostics.clear();
    Q_EMIT diagnosticsChanged();
    return attempt([this] {
        m_open->load();
        m_dataVersions = dataVersions();
        watch();
        Q_EMIT replaced();
        m_session.openEdited(m_open->loaded());
    });
}

void EditSession::apply() {
    if (m_open && load() && !m_session.measuring())
        m_session.measure();
}

void EditSession::revert() {
    if (!m_open)
        return;
    m_open->dropEdits();
    keepAll();
    Q_EMIT replaced();
    load();
}

EditSession::SaveResult EditSession::save(Scope scope) {
    SaveResult result;
    attempt([&] {
        for (Document& document : m_documents) {
            if (scope == Scope::OpenDocument ? &document == m_open : !document.edits().empty())
                result.conflict = document.save();
            if (result.conflict)
                return;
        }
        result.saved = true;
    });
    keepAll();
    return result;
}

bool EditSession::resolve(const Conflict& conflict, Resolution resolution) {
    Document& document = *std::ranges::find(m_documents, conflict.folder, &Document::folder);
    if (!attempt([&] { document.resolve(conflict, resolution); }))
        return false;
    keepAll();
    Q_EMIT replaced();
    if (&document == m_open && resolution == Resolution::KeepOnDisk)
        load();
    return true;
}

bool EditSession::saveAs(const std::string& folder) {
    return attempt([&] {
        writeNewFolder(folder, m_open->files(), m_open->folder(), dataFilesOf(*m_open->loaded()));
        const ScenarioPtr copy = openScenario(QDir(toQt(folder)).absolutePath().toStdString());
        const bool wasAllowed = !m_session.awaitsConsent() && !isAheadOfCharts();
        const Focus focus = m_session.focus();
        revert();
        m_session.open(copy);
        m_session.setFocus(focus);
        if (wasAllowed)
            m_session.measure();
    });
}

std::optional<Problem> EditSession::keepEach() {
    std::optional<Problem> failure;
    for (Document& document : m_documents) {
        try {
            document.keepEdits();
        } catch (const ProblemError& error) {
            failure = error.problem();
        }
    }
    return failure;
}

bool EditSession::keepAll() {
    m_keep.stop();
    m_keepFailure = keepEach();
    // With no edits, all that has failed is to delete their file.
    if (m_keepFailure && unsaved().empty())
        Q_EMIT failed(*std::exchange(m_keepFailure, std::nullopt));
    Q_EMIT stateChanged();
    return !m_keepFailure;
}

void EditSession::discardAll() {
    for (Document& document : m_documents)
        document.dropEdits();
    keepAll();
    Q_EMIT replaced();
}

QString EditSession::dataVersions() const {
    QString versions;
    for (const std::string& name : dataFilesOf(*m_open->loaded()))
        versions += QFileInfo(QDir(toQt(m_open->folder())), toQt(name)).lastModified().toString(Qt::ISODateWithMs);
    return versions;
}

void EditSession::watch() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    std::vector<std::string> names = dataFilesOf(*m_open->loaded());
    for (const auto& [name, text] : m_open->saved())
        names.push_back(name);
    for (const std::string& name : names) {
        // The folder too, since many editors put a new file in the old one's place.
        if (const QFileInfo file(QDir(toQt(m_open->folder())), toQt(name)); !m_open->folder().empty())
            m_watcher.addPaths({file.filePath(), file.path()});
    }
}

void EditSession::takeOutsideChanges() {
    attempt([this] {
        watch();
        const std::vector<std::string> changed = m_open->reread();
        if (changed.empty() && dataVersions() == m_dataVersions)
            return;
        m_keep.start();
        Q_EMIT replaced();
        if (std::ranges::none_of(changed, [this](const std::string& name) { return m_open->edits().contains(name); }))
            load();
    });
}

void EditSession::mark(const Problem& problem) {
    if (!m_open || problem.where.line == 0)
        return;
    const QString path = toQt(problem.where.file);
    const QString name = m_open->folder().empty()
                             ? path
                             : QDir(toQt(m_open->folder())).relativeFilePath(QFileInfo(path).absoluteFilePath());
    mark({{name, static_cast<int>(problem.where.line), toQt(problem.cause + ' ' + problem.remedy)}});
}

void EditSession::mark(const QList<Diagnostic>& found) {
    const qsizetype before = m_diagnostics.size();
    for (const Diagnostic& one : found) {
        if (m_open && m_open->saved().contains(one.file.toStdString()) && !m_diagnostics.contains(one))
            m_diagnostics << one;
    }
    if (m_diagnostics.size() > before)
        Q_EMIT diagnosticsChanged();
}

} // namespace ks::ui
