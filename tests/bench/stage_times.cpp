// Prints, as JSON, the CPU seconds that the stages of a run of one scenario take on one thread, for set_up.py.

#include "models/scenario/read.h"
#include "sim/cluster/simulate.h"
#include "sim/rebalance/plan.h"
#include "sim/study/summarize.h"

#include <fmt/core.h>

#include <ctime>
#include <utility>

using namespace shardlab;

int main(int count, char** arguments)
try {
    if (count != 2)
        throw std::invalid_argument("Usage: stage_times SCENARIO");
    auto lap = [last = std::clock()]() mutable {
        const std::clock_t start = std::exchange(last, std::clock());
        return static_cast<double>(last - start) / CLOCKS_PER_SEC;
    };
    const std::filesystem::path file = arguments[1];
    const Scenario scenario = readScenario(loadScenarioText(file), file);
    const Workload workload{scenario};
    const double shared = lap();

    std::stop_source stopped;
    stopped.request_stop();
    double before = 0;
    double after = 0;
    for (const Design& design : scenario.designs) {
        RebalancePlan plan = planRebalancing(workload, design, {});
        std::ignore = simulate(plan.history, 0, {stopped.get_token()}); // It builds the cluster, and gives up.
        before = std::max(before, lap());
        const std::unique_ptr<Tally> tally = simulate(plan.history, 0);
        lap();
        std::ignore = summarize(plan.history, *tally, std::move(plan.result));
        after = std::max(after, lap());
    }
    fmt::print("{{\"before\": {}, \"after\": {}}}\n", shared + before, after);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
