#include "sim/study/engine_limits.h"

#include "models/core/format.h"
#include "models/scenario/engine.h"
#include "sim/rebalance/contents.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

/// The most that a design has of something, and a clause that says so.
struct Extreme {
    double amount = 0;
    std::string clause;
    std::vector<std::string> keyValues;
};

/// A cluster at the end of its run.
class Survey {
public:
    Survey(const History& history, const DesignResult& result)
        : m_end(result.timeline.end),
          m_history(history),
          m_layout(history.cutoverAt(m_end).routes->layout()),
          m_result(result),
          m_contents(m_layout.workload())
    {
    }

    [[nodiscard]] Extreme nodes() const
    {
        const auto count = std::ranges::count_if(m_result.nodes, [this](const NodeResult& node) {
            return node.role == NodeRole::Data && node.joins <= m_end && m_end <= node.leaves;
        });
        return {static_cast<double>(count), "The cluster has " + counted(count, "node")};
    }

    [[nodiscard]] Extreme shards() const
    {
        const std::size_t count = m_layout.design().commonShards.size();
        return {static_cast<double>(count), "The cluster has " + counted(count, "shard")};
    }

    [[nodiscard]] Extreme shardsPerNode() const
    {
        const ShardMap map = m_history.mapAt(m_end);
        std::vector<std::size_t> counts(m_history.nodes.size());
        for (const ShardId shard : m_layout.design().commonShards) {
            for (const NodeId node : map.copiesOf(shard))
                ++counts[indexOf(node)];
        }
        const auto most = std::ranges::max_element(counts);
        return {static_cast<double>(*most),
                fmt::format("Node {} holds {}", most - counts.begin(), counted(*most, "shard"))};
    }

    [[nodiscard]] Extreme shardSize() const
    {
        const auto most = std::ranges::max_element(m_result.shards, {}, &ShardResult::bytes);
        return {most->bytes.count,
                fmt::format("Shard {} holds {}", most - m_result.shards.begin(), formatBytes(most->bytes))};
    }

    [[nodiscard]] Extreme shardRows() const
    {
        return mostOverTables([this](const StoreLayout& store, const Table& table) {
            const ShardWeights shares = m_layout.sharesOf(storeOf(store.table));
            const ShardId shard = std::ranges::max(store.shards, {}, [&](ShardId each) { return shares[each]; });
            const double rows = shares[shard] * m_contents.bytesOf(store, m_end).count / store.rowSize.count;
            return Extreme{rows,
                           fmt::format("Shard {} holds {} rows of {}", indexOf(shard), formatCount(rows), table.name)};
        });
    }

    [[nodiscard]] Extreme keySize() const
    {
        return mostOverTables([this](const StoreLayout& store, const Table& table) {
            if (store.sharding->copied)
                return Extreme{};
            const auto [share, key] = heaviestKey(store);
            const Bytes bytes{share * m_contents.bytesOf(store, m_end).count};
            const Dataset& data = m_layout.workload().data();
            Extreme extreme{bytes.count, fmt::format("The rows of {} with {} take {}", table.name,
                                                     describeKey(data, store, key), formatBytes(bytes))};
            for (std::size_t part = 0; part < store.parts.size(); ++part) {
                if (!store.parts[part].path.empty() && (part > 0 || !store.key.zoned))
                    extreme.keyValues.push_back(data.describe(key.at(part), store.parts[part].type));
            }
            return extreme;
        });
    }

    [[nodiscard]] Extreme rowSize() const
    {
        return mostOverTables([](const StoreLayout& store, const Table& table) {
            return Extreme{store.rowSize.count,
                           fmt::format("A row of {} has {}", table.name, formatBytes(store.rowSize))};
        });
    }

    [[nodiscard]] Extreme keyParts() const
    {
        return mostOverTables([](const StoreLayout& store, const Table& table) {
            const std::size_t parts = store.sharding->key.size();
            return Extreme{static_cast<double>(parts),
                           fmt::format("The key of {} has {}", table.name, counted(parts, "part"))};
        });
    }

private:
    template <class Measure>
    [[nodiscard]] Extreme mostOverTables(Measure measure) const
    {
        Extreme most;
        for (const StoreLayout& store : m_layout.stores()) {
            if (store.side == nullptr)
                most = std::ranges::max(most, measure(store, m_layout.workload().data().table(store.table)), {},
                                        &Extreme::amount);
        }
        return most;
    }

    /// Its share of the table's rows. One that is too light to be followed alone has the average of its run.
    [[nodiscard]] std::pair<double, Key> heaviestKey(const StoreLayout& store) const
    {
        std::map<Key, double> shares;
        Slicer{m_layout.workload().data().rowNumber(store.table), store.key, m_layout.resolution()}.run(
            [&](Slice slice) {
                std::fill(slice.key.begin() + static_cast<std::ptrdiff_t>(slice.fixed), slice.key.end(), 0);
                if (slice.fixed + 1 == store.parts.size()) {
                    slice.key.at(slice.fixed) = slice.next.low;
                    slice.weight /= slice.next.size();
                }
                if (slice.fixed + 1 >= store.parts.size())
                    shares[slice.key] += slice.weight;
            });
        std::pair<double, Key> heaviest;
        for (const auto& [key, share] : shares)
            heaviest = share > heaviest.first ? std::pair{share, key} : heaviest;
        return heaviest;
    }

    Duration m_end;
    const History& m_history;
    const Layout& m_layout;
    const DesignResult& m_result;
    Contents m_contents;
};

void judgeLimits(const Survey& survey, const Engine& engine, bool binding, DesignResult& result)
{
    const auto judge = [&](std::string_view what, std::optional<double> limit, const std::string& shown, auto measure) {
        const Extreme extreme = limit ? std::invoke(measure, survey) : Extreme{};
        if (!limit || extreme.amount <= *limit)
            return;
        const std::string label = fmt::format("{}'s {} on {}", engine.title, binding ? "limit" : "advice", what);
        const std::string evidence = fmt::format("{}, and {} {} at most {}.", extreme.clause, engine.title,
                                                 binding ? "allows" : "advises", shown);
        result.findings.push_back({.kind = FindingKind::EngineLimit,
                                   .severity = binding ? Severity::Critical : Severity::Warning,
                                   .title = "Past " + label,
                                   .evidence = evidence,
                                   .keyValues = extreme.keyValues});
        if (binding) {
            result.rules.push_back({label, false, {evidence}});
            result.goalsMet = false;
        }
    };
    const auto count = [&](std::string_view what, std::optional<double> limit, auto measure) {
        judge(what, limit, formatCount(limit.value_or(0)), measure);
    };
    const auto size = [&](std::string_view what, std::optional<Bytes> limit, auto measure,
                          const std::string& noun = {}) {
        judge(what, limit ? std::optional{limit->count} : std::nullopt,
              formatBytes(limit.value_or(Bytes{})) + (noun.empty() ? "" : " for " + noun), measure);
    };
    const EngineLimits& limits = binding ? engine.limits : engine.advice;
    size("the size of a key", limits.keySize, &Survey::keySize, engine.keyNoun);
    size("the size of a shard", limits.shardSize, &Survey::shardSize);
    size("the size of a row", limits.rowSize, &Survey::rowSize);
    count("the rows of a shard", limits.shardRows, &Survey::shardRows);
    count("the shards of a node", limits.shardsPerNode, &Survey::shardsPerNode);
    count("shards", limits.shards, &Survey::shards);
    count("nodes", limits.nodes, &Survey::nodes);
    count("the parts of a key", limits.keyParts, &Survey::keyParts);
}

/// Sentences on where a design's hashes are not quite its system's.
std::vector<std::string> hashNotes(const Design& design)
{
    const auto anyTable = [&](auto test) {
        return std::ranges::any_of(design.tables,
                                   [&](const Sharding& table) { return test(table, table.spreading.hash); });
    };
    std::vector<std::string> notes;
    if (anyTable([](const Sharding&, HashKind hash) { return hash == HashKind::Unpublished; }))
        notes.emplace_back("Its hash is not published: keys spread as evenly here, but not over the same shards.");
    if (anyTable([](const Sharding& table, HashKind hash) {
            return hash != HashKind::Builtin && hash != HashKind::Unpublished && hash != HashKind::Postgres &&
                   hash != HashKind::Cassandra && !infoOf(hash).nests && table.key.size() > 1;
        }))
        notes.emplace_back("The parts of a key are taken to be joined by colons.");
    if (anyTable([](const Sharding& table, HashKind hash) {
            return hash != HashKind::Builtin && !infoOf(hash).nests &&
                   std::ranges::count(table.key, ValueType::Decimal, &Expression::type) > 0;
        }))
        notes.emplace_back("A fraction is hashed as its text, which may not be how the system hashes it.");
    return notes;
}

} // namespace

void judgeEngine(const History& history, DesignResult& result)
{
    const Design& design = history.firstRoutes().layout().design();
    std::vector<std::string> notes = hashNotes(design);
    if (design.engine) {
        const Survey survey{history, result};
        judgeLimits(survey, *design.engine, true, result);
        judgeLimits(survey, *design.engine, false, result);
        std::ranges::copy(design.engine->notes, std::back_inserter(notes));
        if (result.rebalance.moveCount + result.rebalance.splits > 0)
            notes.push_back(design.engine->moveNote);
    }
    if (!notes.empty()) {
        result.findings.push_back({.kind = FindingKind::EngineNote,
                                   .severity = Severity::Note,
                                   .title = "What is assumed of " + (design.engine ? design.engine->title : "the hash"),
                                   .evidence = fmt::format("{}", fmt::join(notes, " "))});
    }
    std::ranges::stable_sort(result.findings, {}, &Finding::severity);
}

} // namespace shardlab
