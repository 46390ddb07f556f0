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
    enum class Scope { OpenDocument, AllDocuments };

    struct SaveResult {
        bool saved = false;
        std::optional<Conflict> conflict{}; ///< Resolve it, and save again.
    };

    EditSession(ExperimentSession& session, EngineClient& engine);
    ~EditSession() override;

    /// Null until an experiment is open.
    [[nodiscard]] const Document* document() const { return m_open; }

    /// The file with the first kernel of the variant that the controls show; empty if it has none.
    [[nodiscard]] std::string sourceOfVariant() const;
    [[nodiscard]] const QList<Diagnostic>& diagnostics() const { return m_diagnostics; }

    /// Whether the charts show something other than the editor does.
    [[nodiscard]] bool isAheadOfCharts() const;
    [[nodiscard]] std::vector<const Document*> unsaved() const;

    /// What earlier windows have left and this one does not show, oldest first.
    [[nodiscard]] const std::vector<LeftEdits>& leftEdits() const { return m_left; }

    /// Why some edits would not outlive the program, if they would not.
    [[nodiscard]] const std::optional<Problem>& keepFailure() const { return m_keepFailure; }

    void setText(const std::string& name, std::string text);

    /// For an edit that does not come from the editor.
    void replaceText(const std::string& name, std::string text);

    /// Builds, checks and measures the edited files.
    void apply();
    void revert();

    /// Shows edits that were left to the open experiment. The present ones join those that are left.
    void restore(const LeftEdits& left);

    /// Needs a folder.
    SaveResult save(Scope scope);

    /// These say whether they succeeded.
    bool resolve(const Conflict& conflict, Resolution resolution);
    bool saveAs(const std::string& folder);
    bool keepAll();
    void discardAll();

Q_SIGNALS:
    /// Another document, or texts that did not come from `setText`.
    void replaced();
    void choicesChanged();
    void stateChanged();
    void diagnosticsChanged();
    void failed(const ks::Problem& problem);

private:
    void follow();
    void restoreLatest();
    bool load();
    void watch();
    void takeOutsideChanges();
    void mark(const Problem& problem);
    void mark(const QList<Diagnostic>& found);
    bool attempt(const std::function<void()>& action);
    std::optional<Problem> keepEach();
    [[nodiscard]] QString dataVersions() const;

    ExperimentSession& m_session;
    std::list<Document> m_documents;
    Document* m_open = nullptr;
    std::vector<LeftEdits> m_left;
    std::optional<Problem> m_keepFailure;
    QList<Diagnostic> m_diagnostics;
    QFileSystemWatcher m_watcher;
    QString m_dataVersions;
    QTimer m_settle; ///< Lets an outside editor finish writing.
    QTimer m_keep;
};

} // namespace ks::ui
