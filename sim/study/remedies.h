#pragma once

#include "models/placement/layout.h"
#include "sim/metrics/finding.h"

#include <set>

namespace shardlab {

/// The name of a column that tells a table's rows apart, if it has one.
[[nodiscard]] std::optional<std::string> uniqueColumnOf(const Table& table);

/// Lets replicas that would stay in their zone go to any region of the design that no residency rule forbids.
[[nodiscard]] std::optional<DesignSetting> replicasAcrossZones(const Scenario& scenario, const Design& design);

/// Writes the changes that findings propose, as settings of an heir of one design. Each gives nothing where the design
/// cannot take it. It refers to the layout, which is that of the design as the file has it.
class Remedies {
public:
    using Offer = std::optional<Remedy>;

    explicit Remedies(const Layout& layout);

    /// Whether the design's engine, if it has one, can do what a remedy asks.
    [[nodiscard]] bool allows(const Remedy& remedy) const;

    /// These take whole keys, with the parts as a user would write them.
    [[nodiscard]] Offer pin(TableId table, std::span<const std::vector<std::string>> keys) const;
    [[nodiscard]] Offer salt(TableId table, const std::vector<std::string>& key, std::size_t ways) const;

    /// Adds the table's unique column to its key. Under range, a filter on the old key still finds its few shards.
    [[nodiscard]] Offer compound(TableId table, StrategyKind strategy) const;
    [[nodiscard]] Offer rekey(TableId table, const std::vector<std::string>& key, StrategyKind strategy) const;
    /// The same key under a directory that evens out the load, or the bytes.
    [[nodiscard]] Offer placeBy(TableId table, Balance balance) const;
    /// Shards tables by the ancestor that they share, if the statements on them would still know their shard.
    [[nodiscard]] Offer colocate(const std::set<TableId>& tables, std::span<const Statement> statements) const;

    [[nodiscard]] Offer index(TableId table, const std::vector<std::string>& key) const;
    [[nodiscard]] Offer view(QueryId query, TableId table, const std::vector<std::string>& key) const;
    [[nodiscard]] Offer copyEverywhere(TableId table) const;
    [[nodiscard]] Offer cache() const;
    [[nodiscard]] Offer readReplicas() const;

    [[nodiscard]] Offer withShards(std::size_t shards) const;
    /// So many times the nodes, in each region.
    [[nodiscard]] Offer moreNodes(double factor) const;

    /// Whether shard i starts on node i mod n, pins aside, so that other counts of either can be given.
    [[nodiscard]] bool dealsInTurn() const;

private:
    /// The settings that give one table a key and a strategy, within its zones if it has them.
    [[nodiscard]] std::vector<DesignSetting> spread(TableId table, const std::vector<std::string>& key,
                                                    StrategyKind strategy, std::vector<DesignSetting> more = {}) const;
    [[nodiscard]] const Sharding& shardingOf(TableId table) const { return m_design.tables[indexOf(table)]; }
    [[nodiscard]] const std::string& nameOf(TableId table) const { return m_scenario.tables[indexOf(table)].name; }
    [[nodiscard]] std::vector<std::string> keyOf(TableId table) const;
    [[nodiscard]] std::size_t mostParts(TableId table, StrategyKind strategy) const;
    [[nodiscard]] bool followsDesign(TableId table) const;

    const Layout& m_layout;
    const Design& m_design;
    const Scenario& m_scenario;
};

} // namespace shardlab
