#include "tests/benchmarks/window/rig.h"

#include "core/scenario/planner.h"
#include "tests/support/sandbox.h"
#include "ui/charts/chart_view.h"
#include "ui/models/qt_text.h"

#include <fmt/core.h>

#include <csignal>
#include <fstream>
#include <malloc.h>
#include <random>
#include <unistd.h>

namespace ks::ui {
namespace {

/// The runner is this process's only child.
int killOwnRunner() {
    int killed = 0;
    for (const int child : test::childrenOf(getpid()))
        killed += kill(child, SIGKILL) == 0 ? 1 : 0;
    return killed;
}

/// Tells a leak from the pages of libraries and fonts that get touched, and from what malloc has kept for reuse.
std::string describeMemory() {
    double pages = 0;
    double filePages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages >> filePages;
    const struct mallinfo2 heap = mallinfo2();
    return fmt::format("{:.1f} MiB resident ({:.1f} of files); heap: {:.1f} in use, {:.1f} free", residentMebibytes(),
                       filePages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 0x1p20,
                       static_cast<double>(heap.uordblks + heap.hblkhd) / 0x1p20,
                       static_cast<double>(heap.fordblks) / 0x1p20);
}

/// Samples of an earlier point would come with that point's work, or under its settings.
bool samplesAreStale(const ExperimentSession& session) {
    const Choices& choices = session.choices();
    const LiveStretch& latest = session.trace().stretches().back();
    const PlannedPoint planned = planPoint(*choices.scenario, choices.scenario->variant(choices.focus.variant),
                                           choices.focus.settings, choices.device);
    const auto* plan = std::get_if<LaunchPlan>(&planned);
    return !plan || plan->work != latest.work || latest.focus.variant != choices.focus.variant ||
           latest.focus.settings != choices.focus.settings;
}

bool chartIsStale(const Rig& rig) {
    const std::vector<VariantInfo>& variants = rig.session.choices().experiment.variants;
    const auto belongs = [&](const Curve& curve) {
        return !curve.look.style || std::ranges::any_of(variants, [&](const auto& variant) {
            return curve.name.startsWith(toQt(variant.name));
        });
    };
    return !std::ranges::all_of(rig.window.findChild<ChartView*>("Time chart")->plot().curves, belongs);
}

class RandomUser {
public:
    explicit RandomUser(Rig& rig) : m_rig(rig) {}

    void act() {
        ExperimentSession& session = m_rig.session;
        const Choices& choices = session.choices();
        const std::size_t choice = below(40);
        ++actions;
        if (choice < 2) {
            session.open(pick(builtInExperiments()));
        } else if (choice < 5) {
            kills += killOwnRunner();
        } else if (choice < 8) {
            QTabWidget& tabs = m_rig.window.experimentPage().details();
            tabs.setCurrentIndex(static_cast<int>(below(tabs.count())));
        } else if (choice < 16 || choices.stops.empty()) {
            session.setVariant(pick(choices.experiment.variants).name);
        } else {
            const std::string name = choice < 34 ? choices.swept : pick(choices.experiment.parameters).name;
            session.setValue(name, pick(choices.stops.at(name)));
        }
        Rig::runFor(0.001 * static_cast<double>(below(2) == 0 ? below(50) : below(1500)));
        if (!session.measuring())
            session.measure();
    }

    int actions = 0;
    int kills = 0;

private:
    std::size_t below(std::size_t limit) { return m_random() % limit; }

    template <typename Item>
    Item pick(const std::vector<Item>& items) {
        return items[below(items.size())];
    }

    Rig& m_rig;
    std::mt19937 m_random{1};
};

} // namespace

bool soak(Rig& rig, double minutes) {
    int batches = 0;
    int stale = 0;
    const QObject listener;
    QObject::connect(&rig.session, &ExperimentSession::samplesArrived, &listener, [&] {
        ++batches;
        stale += samplesAreStale(rig.session) ? 1 : 0;
    });
    QObject::connect(&rig.session, &ExperimentSession::resultsChanged, &listener,
                     [&] { stale += chartIsStale(rig) ? 1 : 0; });
    rig.session.setMode(Mode::Live);
    RandomUser user(rig);
    QElapsedTimer timer;
    timer.start();
    for (int minute = 1; secondsOf(timer) < 60 * minutes; ++minute) {
        while (secondsOf(timer) < 60 * std::min<double>(minute, minutes))
            user.act();
        fmt::print("minute {}: {}; so far {} actions, {} runner kills, {} batches, {} stale; longest stall {}\n",
                   minute, describeMemory(), user.actions, user.kills, batches, stale, describe(rig.takeStall()));
        std::fflush(stdout);
    }
    return stale == 0 && batches > 0;
}

} // namespace ks::ui
