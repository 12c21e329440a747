#include "sim/metrics/tally.h"

#include "sim/metrics/detail_tally.h"

namespace shardlab {
namespace {

constexpr std::size_t mostBatches = 20;

std::size_t stepsFor(std::size_t nodes)
{
    return nodes <= 20'000 ? 100 : mostBatches;
}

} // namespace

Batch& Batch::operator+=(const Batch& other)
{
    requests += other.requests;
    addEach(busySeconds, other.busySeconds);
    seconds += other.seconds;
    return *this;
}

Tally::Tally(const Workload& workload, Holdings holdings, std::vector<Window> windows)
    : steps(workload.scenario().run, stepsFor(holdings.nodeBytes().size())),
      requests(workload, steps, std::move(windows)),
      load(std::move(holdings), steps)
{
}

void Tally::gatherDetail(const Workload& workload)
{
    detail = std::make_shared<DetailTally>(workload, steps, load.shards().work);
}

void Tally::finish(std::uint32_t replication, std::uint32_t replications)
{
    load.finish();
    const bool byReplication = replications >= replicationsForIntervals;
    const std::size_t nodes = load.nodes().work.rows;
    batches.assign(byReplication ? std::min<std::size_t>(replications, mostBatches) : mostBatches,
                   {{}, std::vector<double>(nodes)});
    for (std::size_t step = 0; step < steps.count(); ++step) {
        Batch& batch = batches[byReplication ? replication % batches.size() : step * batches.size() / steps.count()];
        batch.requests += requests.byStep()[step];
        batch.seconds += steps.stepSeconds();
        for (std::size_t node = 0; node < nodes; ++node)
            batch.busySeconds[node] += load.busySeconds(node, step);
    }
}

Tally& Tally::operator+=(const Tally& other)
{
    requests += other.requests;
    load += other.load;
    hotKeys += other.hotKeys;
    staleness += other.staleness;
    if (detail)
        *detail += *other.detail;
    addEach(batches, other.batches);
    runs += other.runs;
    return *this;
}

} // namespace shardlab
