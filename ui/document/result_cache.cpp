#include "ui/document/result_cache.h"

#include "sim/metrics/detail.h"

namespace shardlab::ui {
namespace {

/// Roughly: what grows with the cluster, and an allowance for the rest.
std::size_t bytesOf(const DesignResult& result)
{
    constexpr std::size_t allowance = 300'000;
    std::size_t cells = 0;
    for (const LoadSeries* load : {&result.timeline.shards, &result.timeline.nodes})
        cells += load->operationsPerSecond.cells.size() + load->utilization.cells.size() + load->bytes.cells.size();
    if (const auto& detail = result.detail) {
        cells += detail->reads.cells.size() + detail->writes.cells.size() +
                 (detail->queries.cells.size() * sizeof(Use) / sizeof(float));
    }
    return allowance + (cells * sizeof(float)) + (result.shards.size() * sizeof(ShardResult)) +
           (result.rebalance.moves.size() * sizeof(MoveResult));
}

} // namespace

ResultCache::Result ResultCache::find(const std::string& key)
{
    const std::scoped_lock lock{m_mutex};
    const Result* found = m_results.object(QByteArray::fromStdString(key));
    return found != nullptr ? *found : nullptr;
}

void ResultCache::keep(const std::string& key, const Result& result)
{
    const std::scoped_lock lock{m_mutex};
    m_results.insert(QByteArray::fromStdString(key), new Result(result), static_cast<qsizetype>(bytesOf(*result)));
}

} // namespace shardlab::ui
