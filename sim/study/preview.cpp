#include "sim/study/preview.h"

#include "sim/estimate/estimate.h"
#include "sim/study/effort.h"

#include <algorithm>

namespace shardlab {

Glance glanceAt(const Workload& workload, const Design& design)
{
    const History history = History::steady(workload, design);
    const RunEstimator estimator{history};
    const ClusterEstimate cluster = estimator.under({});
    Glance glance{cluster.overloaded, cluster.overloaded ? std::nullopt : cluster.felt.p99};
    for (const NodeEstimate& node : cluster.nodes)
        glance.utilization = std::max(glance.utilization, std::min(node.utilization, 1.0));
    glance.operations = effortOf(history, estimator).operations;
    return glance;
}

Scenario shortened(Scenario scenario, double share)
{
    constexpr Duration leastMeasured = std::chrono::milliseconds{1};
    const auto shrink = [share](Duration time) { return toDuration(1e9 * toSeconds(time) * share); };
    RunSettings& run = scenario.run;
    run.warmup = shrink(run.warmup);
    run.duration = std::max(shrink(run.duration), run.warmup + leastMeasured);
    run.replications = 1;
    return scenario;
}

} // namespace shardlab
