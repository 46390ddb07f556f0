#include "ui/editor/edit_session.h"

#include "core/authoring/new_folder.h"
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
    connect(&m_keep, &QTimer::timeout, this, [this] { m_open->keepEdits(); });
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&session, &ExperimentSession::experimentChanged, this, &EditSession::follow);
    connect(&session, &ExperimentSession::failed, this, qOverload<const Problem&>(&EditSession::mark));
    connect(&engine, &EngineClient::logged, this, [this](const QString& log) { mark(diagnosticsIn(log)); });
    follow();
}

EditSession::~EditSession() {
    if (m_keep.isActive())
        m_open->keepEdits();
}

void EditSession::follow() {
    const ScenarioPtr& scenario = m_session.scenario();
    if (!scenario || (m_open && m_open->loaded == scenario))
        return;
    if (m_keep.isActive())
        m_open->keepEdits();
    const std::string key = std::ranges::count(builtInScenarios(), scenario) > 0 ? scenario->id : scenario->folder;
    const auto known = std::ranges::find_if(
        m_documents, [&](const Document& one) { return one.loaded == scenario || (!key.empty() && one.key == key); });
    const bool isNew = known == m_documents.end();
    m_open = isNew ? &m_documents.emplace_back(Document{
                         .key = key, .id = scenario->id, .folder = scenario->folder, .firstSeen = scenario->files})
                   : &*known;
    // An edited file keeps the text that it was edited from, so that a change on disk since then is noticed.
    if (std::exchange(m_open->loaded, scenario) != scenario) {
        for (auto& [name, text] : std::exchange(m_open->saved, scenario->files)) {
            if (m_open->edits.contains(name))
                m_open->saved[name] = std::move(text);
        }
    }
    if (isNew)
        m_open->recallEdits();
    else
        m_settle.start();
    m_diagnostics.clear();
    m_dataVersions = dataVersions();
    watch();
    Q_EMIT replaced();
    if (isNew && !m_open->edits.empty())
        Q_EMIT noticed("Your unsaved edits from last time are back. Ctrl+Enter measures them, and Revert drops them.");
}

bool EditSession::isAheadOfCharts() const {
    return m_open && std::ranges::any_of(m_open->files(), [this](const auto& file) {
               const auto measured = m_open->loaded->files.find(file.first);
               return measured != m_open->loaded->files.end() && measured->second != file.second;
           });
}

std::vector<const Document*> EditSession::unsaved() const {
    std::vector<const Document*> documents;
    for (const Document& document : m_documents) {
        if (!document.edits.empty())
            documents.push_back(&document);
    }
    return documents;
}

void EditSession::setText(const std::string& name, std::string text) {
    if (const auto saved = m_open->saved.find(name); saved != m_open->saved.end() && saved->second == text)
        m_open->edits.erase(name);
    else
        m_open->edits[name] = std::move(text);
    if (!m_keep.isActive())
        m_keep.start();
    Q_EMIT stateChanged();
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
        const TextFiles files = m_open->files();
        const bool isBuiltIn = m_open->key == m_open->id && m_open->edits.empty();
        m_open->loaded = isBuiltIn ? openScenario(m_open->id) : scenarioFromFiles(m_open->id, files, m_open->folder);
        // The manifest may have named a further file of the folder.
        for (const auto& file : m_open->loaded->files) {
            if (!files.contains(file.first))
                m_open->saved.insert(file);
        }
        m_dataVersions = dataVersions();
        watch();
        Q_EMIT replaced();
        m_session.openEdited(m_open->loaded);
    });
}

void EditSession::apply() {
    if (m_open && load() && !m_session.measuring())
        m_session.measure();
}

void EditSession::revert() {
    if (!m_open)
        return;
    m_open->edits.clear();
    m_open->keepEdits();
    Q_EMIT replaced();
    load();
}

bool EditSession::save() {
    return attempt([this] {
        m_open->save();
        m_open->keepEdits();
    });
}

bool EditSession::saveAll() {
    return attempt([this] {
        for (Document& document : m_documents) {
            // Only the open document's files are watched.
            for (const std::string& name : &document == m_open ? std::vector<std::string>() : document.reread()) {
                if (document.edits.contains(name)) {
                    throw ProblemError({name + " of '" + document.id + "' has changed on disk since you edited it.",
                                        "Save again to replace it, or open that experiment and Revert."});
                }
            }
            if (!document.edits.empty())
                document.save();
            document.keepEdits();
        }
    });
}

bool EditSession::saveAs(const std::string& folder) {
    return attempt([&] {
        writeNewFolder(folder, m_open->files(), m_open->folder, dataFilesOf(*m_open->loaded));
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

void EditSession::discardAll() {
    for (Document& document : m_documents) {
        document.edits.clear();
        document.keepEdits();
    }
    Q_EMIT replaced();
}

QString EditSession::dataVersions() const {
    QString versions;
    for (const std::string& name : dataFilesOf(*m_open->loaded))
        versions += QFileInfo(QDir(toQt(m_open->folder)), toQt(name)).lastModified().toString(Qt::ISODateWithMs);
    return versions;
}

void EditSession::watch() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    std::vector<std::string> names = dataFilesOf(*m_open->loaded);
    for (const auto& [name, text] : m_open->saved)
        names.push_back(name);
    for (const std::string& name : names) {
        // The folder too, since many editors put a new file in the old one's place.
        if (const QFileInfo file(QDir(toQt(m_open->folder)), toQt(name)); !m_open->folder.empty())
            m_watcher.addPaths({file.filePath(), file.path()});
    }
}

void EditSession::takeOutsideChanges() {
    attempt([this] {
        watch();
        const std::vector<std::string> changed = m_open->reread();
        const auto isEdited = [this](const std::string& name) { return m_open->edits.contains(name); };
        if (const auto clash = std::ranges::find_if(changed, isEdited); clash != changed.end()) {
            Q_EMIT noticed(toQt(*clash) + " has changed on disk, and your unsaved edits are kept. Revert takes the "
                                          "disk's, and Save replaces it.");
        } else if (!changed.empty() || dataVersions() != m_dataVersions) {
            Q_EMIT replaced();
            load();
        }
    });
}

void EditSession::mark(const Problem& problem) {
    if (!m_open || problem.where.line == 0)
        return;
    const QString path = toQt(problem.where.file);
    const QString name =
        m_open->folder.empty() ? path : QDir(toQt(m_open->folder)).relativeFilePath(QFileInfo(path).absoluteFilePath());
    mark({{name, static_cast<int>(problem.where.line), toQt(problem.cause + ' ' + problem.remedy)}});
}

void EditSession::mark(const QList<Diagnostic>& found) {
    const qsizetype before = m_diagnostics.size();
    for (const Diagnostic& one : found) {
        if (m_open && m_open->saved.contains(one.file.toStdString()) && !m_diagnostics.contains(one))
            m_diagnostics << one;
    }
    if (m_diagnostics.size() > before)
        Q_EMIT diagnosticsChanged();
}

} // namespace ks::ui
