#pragma once

#include "ui/editor/diagnostics.h"
#include "ui/editor/document.h"
#include "ui/models/experiment_session.h"

#include <QFileSystemWatcher>

#include <list>

namespace ks::ui {

/// The edits to the open experiment and to any opened before it, and their way to the device and the disk.
class EditSession : public QObject {
    Q_OBJECT

public:
    EditSession(ExperimentSession& session, EngineClient& engine);
    ~EditSession() override;

    /// Null until an experiment is open.
    [[nodiscard]] const Document* document() const { return m_open; }
    [[nodiscard]] const QList<Diagnostic>& diagnostics() const { return m_diagnostics; }

    /// Whether the charts show something other than the editor does.
    [[nodiscard]] bool isAheadOfCharts() const;
    [[nodiscard]] std::vector<const Document*> unsaved() const;

    void setText(const std::string& name, std::string text);

    /// Builds, checks and measures the edited files.
    void apply();
    void revert();

    /// These say whether they succeeded. The first two need a folder.
    bool save();
    bool saveAll();
    bool saveAs(const std::string& folder);
    void discardAll();

Q_SIGNALS:
    /// Another document, or texts that did not come from `setText`.
    void replaced();
    void stateChanged();
    void diagnosticsChanged();
    void failed(const ks::Problem& problem);
    void noticed(const QString& text);

private:
    void follow();
    bool load();
    void watch();
    void takeOutsideChanges();
    void mark(const Problem& problem);
    void mark(const QList<Diagnostic>& found);
    bool attempt(const std::function<void()>& action);
    [[nodiscard]] QString dataVersions() const;

    ExperimentSession& m_session;
    std::list<Document> m_documents;
    Document* m_open = nullptr;
    QList<Diagnostic> m_diagnostics;
    QFileSystemWatcher m_watcher;
    QString m_dataVersions;
    QTimer m_settle; ///< Lets an outside editor finish writing.
    QTimer m_keep;
};

} // namespace ks::ui
