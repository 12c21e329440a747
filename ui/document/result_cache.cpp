#include "ui/document/result_cache.h"

namespace shardlab::ui {
namespace {

/// Roughly: what grows with the cluster, and an allowance for the rest.
qsizetype bytesOf(const DesignResult& result)
{
    constexpr std::size_t allowance = 300'000;
    constexpr std::size_t seriesAnItem = sizeof(LoadSeries) / sizeof(Series);
    const std::size_t cells =
        result.timeline.shards.utilization.cells.size() + result.timeline.nodes.utilization.cells.size();
    return static_cast<qsizetype>(allowance + (cells * seriesAnItem * sizeof(float)) +
                                  (result.shards.size() * sizeof(ShardResult)) +
                                  (result.rebalance.moves.size() * sizeof(MoveResult)));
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
    m_results.insert(QByteArray::fromStdString(key), new Result(result), bytesOf(*result));
}

} // namespace shardlab::ui
