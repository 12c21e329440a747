#include "sim/rebalance/ledger.h"

#include "models/core/format.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

constexpr std::size_t mostListedMoves = 10'000;

std::string describe(const Move& move, const std::string& key)
{
    switch (move.cargo) {
    case Move::Cargo::Shard: return fmt::format("shard {}", indexOf(move.shard));
    case Move::Cargo::Part: return fmt::format("part of shard {}", indexOf(move.shard));
    case Move::Cargo::OneKey: return key;
    case Move::Cargo::CopiedTables: break;
    }
    return "copied tables";
}

} // namespace

void Ledger::record(const Round& round, std::span<const NodeLife> nodes)
{
    std::vector<const Move*> moves;
    for (const Move& move : round.moves)
        moves.push_back(&move);
    std::ranges::stable_sort(moves, {}, &Move::start);

    std::map<NodeId, double> gains;
    double moved = 0;
    for (const Move* move : moves) {
        const double bytes = move->bytes.count;
        if (m_result.moveCount++ == 0)
            m_result.start = move->start;
        const bool ofShard = move->cargo != Move::Cargo::CopiedTables;
        if (m_result.moves.size() < mostListedMoves)
            m_result.moves.push_back({describe(*move, round.key), move->from, move->to, move->bytes, move->start,
                                      move->switches, move->stop, ofShard ? std::optional{move->shard} : std::nullopt});
        m_result.end = std::max(m_result.end, move->switches);
        moved += bytes;
        gains[move->to] += bytes;
        gains[move->from] -= ofShard ? bytes : 0;
        if (nodes[indexOf(move->from)].node.region != nodes[indexOf(move->to)].node.region)
            m_result.transferCost += bytes / 1e9 * m_scenario.network.transferPrice;
        if (move->stop > move->start) {
            const double slope = bytes / toSeconds(move->stop - move->start);
            m_disk.push_back({move->start, slope});
            m_disk.push_back({move->stop, -slope});
            m_disk.push_back(
                {move->switches == never ? move->stop : move->switches + m_design.rebalancing.cleanup, 0, bytes});
        }
    }
    double gained = 0;
    for (const auto& [node, gain] : gains)
        gained += std::max(gain, 0.0);
    m_result.bytesMoved.count += moved;
    if (round.stored.count > 0) {
        m_result.shareMoved += moved / round.stored.count;
        m_result.leastShare += (round.allNeeded ? moved : gained) / round.stored.count;
    }
}

void Ledger::remark(std::string sentence)
{
    if (std::ranges::count(m_result.remarks, sentence) == 0)
        m_result.remarks.push_back(std::move(sentence));
}

void Ledger::remarkOnce(std::string_view topic, std::string sentence)
{
    if (m_topics.emplace(topic).second)
        remark(std::move(sentence));
}

void Ledger::decline(const Reshape& request, std::string_view reason)
{
    constexpr std::array actions{"add_nodes", "remove_nodes", "balance",     "move_shard",
                                 "move_key",  "split_shard",  "merge_shard", "reshard"};
    remark(fmt::format("The {} at {} moves nothing: {}.", actions.at(indexOf(request.kind)), formatDuration(request.at),
                       reason));
}

Bytes Ledger::peakExtraDisk()
{
    std::ranges::stable_sort(m_disk, {}, &DiskChange::at);
    double peak = 0;
    double held = 0;
    double slope = 0;
    Duration last{};
    for (const DiskChange& change : m_disk) {
        held += slope * toSeconds(change.at - std::exchange(last, change.at));
        peak = std::max(peak, held);
        held -= change.freed;
        slope += change.slope;
    }
    return {peak};
}

RebalanceResult Ledger::close(std::span<const Pause> pauses)
{
    for (const Pause& pause : pauses)
        m_result.unavailable = std::max(m_result.unavailable, pause.until - pause.from);
    m_result.finished = m_result.end <= m_scenario.run.duration;
    m_result.peakExtraDisk = peakExtraDisk();
    return std::move(m_result);
}

} // namespace shardlab
