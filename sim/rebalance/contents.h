#pragma once

#include "sim/engine/pace.h"
#include "sim/rebalance/scheme.h"

namespace shardlab {

/// Bytes; and for each second, the operations that a key routes, the bytes that they write, and their work in seconds.
enum class Measure : std::uint8_t { Bytes, Operations, Writes, Work };

/// Whether the inserted rows of a table have ever higher values of a field.
[[nodiscard]] bool rises(const Field& field);

[[nodiscard]] double totalWeight(std::span<const Slice> slices);

/// What lies under each key at a moment: the data, as inserts and deletes have changed it, and the traffic.
class Contents {
public:
    explicit Contents(const Workload& workload);

    [[nodiscard]] bool hasWrites() const { return m_hasWrites; }
    /// Whether rows are inserted or deleted.
    [[nodiscard]] bool changes() const { return m_changes; }

    /// Of all the stores of a division. The weights are amounts, not shares.
    [[nodiscard]] std::vector<Slice> slices(const Scheme& scheme, DivisionId id, Measure measure, Duration at);

    [[nodiscard]] ShardWeights byShard(const Scheme& scheme, Measure measure, Duration at);
    [[nodiscard]] std::vector<Bytes> shardBytes(const Scheme& scheme, Duration at);
    /// Of one copy of the whole store.
    [[nodiscard]] Bytes bytesOf(const StoreLayout& store, Duration at) const;
    /// How many rows of a table have been inserted, or deleted.
    [[nodiscard]] double rowsWritten(TableId table, StatementKind kind, Duration at) const;

private:
    /// An amount that lies on rows as a statement draws them or, without a source, as the table has them.
    struct Portion {
        const RowSource* source = nullptr;
        const KeyFields* key = nullptr;
        TableId table{};
        double amount = 0;
        std::vector<std::pair<std::size_t, Run>> displaced; ///< Parts of the key that have these values instead.
    };

    [[nodiscard]] std::vector<Slice> slicesOfGroup(const Scheme& scheme, StoreId group, Measure measure, Duration at);
    [[nodiscard]] std::span<const Slice> sharesOf(const Portion& portion, double resolution);
    void addStored(std::vector<Portion>& portions, const StoreLayout& store, Duration at) const;
    void addTraffic(std::vector<Portion>& portions, const Layout& layout, const Stream& stream, const Route& route,
                    double amount, Duration at) const;
    [[nodiscard]] double rateOf(const Stream& stream, Duration at) const;
    [[nodiscard]] double requestsSent(const Stream& stream, Duration at) const;
    [[nodiscard]] Run newValues(const Field& part, TableId table, Duration at) const;

    const Workload& m_workload;
    std::vector<Pace> m_paces; ///< By client group.
    bool m_hasWrites = false;
    bool m_changes = false;

    using CacheKey = std::tuple<const RowSource*, std::vector<const Field*>, std::vector<std::int64_t>, bool, double>;
    std::map<CacheKey, std::vector<Slice>> m_cache;
    std::size_t m_cached = 0;
};

} // namespace shardlab
