#include "sim/metrics/load_tally.h"

#include "sim/metrics/request_tally.h"

namespace shardlab {
namespace {

constexpr std::size_t mostShardCells = 1'000'000;

LoadGrid emptyGrid(std::size_t rows, std::size_t steps)
{
    const Series zeros{rows, steps, std::vector<float>(rows * steps)};
    return {zeros, zeros, zeros};
}

void addGrid(LoadGrid& sums, const LoadGrid& more)
{
    addEach(sums.operations.cells, more.operations.cells);
    addEach(sums.work.cells, more.work.cells);
    addEach(sums.bytes.cells, more.bytes.cells);
}

} // namespace

LoadTally::LoadTally(Holdings holdings, const TimeSteps& steps)
    : m_holdings(std::move(holdings)),
      m_nodeCount(m_holdings.nodeBytes().size()),
      m_steps(steps),
      m_stepEnd(steps.startOf(1)),
      m_open(m_holdings.shardBytes().size()),
      m_totals(m_open.size()),
      m_openNodes(m_nodeCount),
      m_nodeTotals(m_nodeCount),
      m_transferring(m_nodeCount),
      m_shards(emptyGrid(m_open.size(), divisorWithin(steps.count(), mostShardCells / m_open.size()))),
      m_nodes(emptyGrid(m_nodeCount, steps.count())),
      m_busy(m_nodeCount * steps.count())
{
}

void LoadTally::closeStep()
{
    const auto close = [this](std::span<Counter> open, std::span<Counter> totals, std::span<const double> bytes,
                              LoadGrid& grid) {
        const std::size_t column = m_step * grid.work.steps / m_steps.count();
        for (std::size_t row = 0; row < open.size(); ++row) {
            const Counter counter = std::exchange(open[row], {});
            totals[row] += counter;
            grid.operations.at(row, column) += static_cast<float>(static_cast<std::int64_t>(counter.operations));
            grid.work.at(row, column) += static_cast<float>(counter.work * 1e-9);
            grid.bytes.at(row, column) = static_cast<float>(bytes[row]);
        }
    };
    close(m_open, m_totals, m_holdings.shardBytes(), m_shards);
    close(m_openNodes, m_nodeTotals, m_holdings.nodeBytes(), m_nodes);
    // The last step stays open for the requests that end after the run does.
    ++m_step;
    m_stepEnd = m_step + 1 < m_steps.count() ? m_steps.startOf(m_step + 1) : Duration::max();
}

void LoadTally::finish()
{
    while (m_step < m_steps.count())
        closeStep();
}

void LoadTally::spreadBusy(NodeId node, Duration start, Duration finish)
{
    start = std::max(start, m_steps.start());
    finish = std::min(finish, m_steps.end());
    if (start >= finish)
        return;
    if (!m_busyCursor.holds(start, start))
        m_busyCursor.moveTo(m_steps, start);
    Duration stepEnd = m_busyCursor.end;
    for (std::size_t step = m_busyCursor.step;; stepEnd = m_steps.startOf(++step + 1)) {
        m_busy[step * m_nodeCount + indexOf(node)] += static_cast<double>((std::min(finish, stepEnd) - start).count());
        if (finish <= stepEnd)
            return;
        start = stepEnd;
    }
}

LoadTally& LoadTally::operator+=(const LoadTally& other)
{
    addEach(m_totals, other.m_totals);
    addEach(m_nodeTotals, other.m_nodeTotals);
    addEach(m_transferring, other.m_transferring);
    m_holdings += other.m_holdings;
    addEach(m_busy, other.m_busy);
    addGrid(m_shards, other.m_shards);
    addGrid(m_nodes, other.m_nodes);
    m_squaredWork += other.m_squaredWork;
    return *this;
}

double LoadTally::workDispersion() const
{
    Counter all;
    for (const Counter& total : m_nodeTotals)
        all += total;
    return all.work > 0 ? m_squaredWork / all.work / 1e9 : 0;
}

} // namespace shardlab
