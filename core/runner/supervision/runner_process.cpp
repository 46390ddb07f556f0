#include "core/runner/supervision/runner_process.h"

#include "core/model/problem.h"
#include "core/model/text.h"
#include "core/system/process_control.h"

#include <QProcess>
#include <QRegularExpression>
#include <fmt/core.h>

namespace ks {
namespace {

constexpr int pollMilliseconds = 10;
constexpr std::size_t logBytesKept = 1 << 16;

} // namespace

RunnerProcess::RunnerProcess(const std::string& command)
    : m_process(std::make_unique<QProcess>()), m_isLaunched(!command.empty()) {
    QStringList words = QProcess::splitCommand(QString::fromStdString(command));
    if (words.isEmpty())
        words.append(QString::fromStdString((programFolder() / "kernelscope-runner").string()));
    if (!start(words.first(), words.mid(1))) {
        throw ProblemError({.cause = fmt::format("Cannot start the runner '{}': {}.", words.first().toStdString(),
                                                 m_process->errorString().toStdString()),
                            .remedy = command.empty() ? "Keep kernelscope-runner in the same folder as kernelscope."
                                                      : "Check the runner's command.",
                            .kind = Problem::Kind::NoDevice});
    }
}

RunnerProcess::RunnerProcess(const std::filesystem::path& sibling)
    : m_process(std::make_unique<QProcess>()), m_isLaunched(false) {
    const std::string path = (programFolder() / sibling).lexically_normal().string();
    if (!start(QString::fromStdString(path), {}))
        throw ProblemError({.cause = fmt::format("there is no {}", path), .kind = Problem::Kind::NoDevice});
}

bool RunnerProcess::start(const QString& program, const QStringList& arguments) {
#ifdef Q_OS_UNIX
    m_process->setChildProcessModifier(ignoreInterrupts);
#endif
    // This program may itself be one of Slurm's tasks, and its runner is not.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove(slurmTaskVariable);
    m_process->setProcessEnvironment(environment);
    m_process->start(program, arguments);
    return m_process->waitForStarted();
}

RunnerProcess::~RunnerProcess() {
    // A launcher such as ssh or srun tidies up at its end if it is let go.
    constexpr int graceMilliseconds = 300;
    m_process->closeWriteChannel();
    if (!m_process->waitForFinished(graceMilliseconds)) {
        m_process->kill();
        m_process->waitForFinished();
    }
}

void RunnerProcess::send(const RunnerRequest& request) {
    const std::string frame = framed(encode(request));
    m_process->write(frame.data(), static_cast<qint64>(frame.size()));
}

std::size_t RunnerProcess::sendDataOf(LaunchPlan plan, const Cancellation& cancellation) {
    std::size_t bytes = 0;
    for (const DataFill* data : plan.dataFills()) {
        if (!m_dataSent.try_emplace(data->id, data->values).second)
            continue;
        // The runner keeps a file for as long as this end does.
        const FileData& values = *data->values;
        StoreData store{data->id, {values.size}};
        for (const auto& [id, contents] : m_dataSent) {
            if (contents.expired())
                store.forget.push_back(id);
        }
        for (const std::uint64_t id : store.forget)
            m_dataSent.erase(id);
        bytes += values.size;
        if (!m_isLaunched && !values.path.empty()) {
            store.part = values;
            send(store);
            continue;
        }
        for (std::uint64_t from = 0; from < values.size && !m_gone; from += FileData::partBytes) {
            store.part.held.resize(std::min(FileData::partBytes, values.size - from));
            values.read(from, store.part.held);
            send(store);
            awaitRoom(cancellation);
        }
    }
    return bytes;
}

void RunnerProcess::awaitRoom(const Cancellation& cancellation) {
    while (!m_gone && m_process->state() == QProcess::Running &&
           m_process->bytesToWrite() > 2 * static_cast<qint64>(FileData::partBytes)) {
        m_process->waitForBytesWritten(pollMilliseconds);
        if (cancellation.overdue())
            kill();
    }
}

std::optional<RunnerReply> RunnerProcess::receive() {
    std::optional<std::string> payload = m_reader.next();
    if (!payload) {
        m_process->waitForReadyRead(pollMilliseconds);
        m_reader.feed(m_process->readAllStandardOutput().toStdString());
        collectLog();
        payload = m_reader.next();
        m_gone = !payload && m_process->state() == QProcess::NotRunning;
    }
    if (!payload)
        return std::nullopt;
    RunnerReply reply = decodeReply(*payload);
    const auto* event = std::get_if<JobEvent>(&reply);
    // What was said before a plan came through does not explain a later death.
    if (event && std::holds_alternative<PlanReady>(*event))
        m_lastWords.clear();
    return reply;
}

void RunnerProcess::kill() {
    m_process->closeWriteChannel();
    // A launcher must live to pass the end of input on, or the runner behind it would be left an orphan.
    if (!m_isLaunched)
        m_process->kill();
    m_gone = true;
}

void RunnerProcess::collectLog() {
    const std::string more = m_process->readAllStandardError().toStdString();
    if (m_log.size() < logBytesKept)
        m_log += more;
    if (const std::string_view words = trimmed(more); !words.empty())
        m_lastWords = words.substr(words.rfind('\n') + 1, 300);
}

std::vector<std::string> RunnerProcess::takeLog() {
    if (m_log.size() >= logBytesKept)
        m_log += '\n';
    std::vector<std::string> lines = split(m_log, '\n');
    m_log = std::move(lines.back());
    lines.pop_back();
    // Clang counts its messages on standard error. The messages themselves are in the build log.
    static const QRegularExpression tally(R"(^\d+ (warning|error)s?( and \d+ errors?)? generated\.$)");
    std::erase_if(lines, [](const std::string& line) { return QString::fromStdString(line).contains(tally); });
    return lines;
}

bool RunnerProcess::wasKilled() const {
    return m_process->exitStatus() == QProcess::CrashExit;
}

std::string RunnerProcess::describeEnd() const {
    const std::string how =
        wasKilled() ? describeSignal(m_process->exitCode()) : fmt::format("exit status {}", m_process->exitCode());
    return m_lastWords.empty() ? how : fmt::format("{}; its last words: {}", how, m_lastWords);
}

} // namespace ks
