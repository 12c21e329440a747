#pragma once

#include "sim/estimate/drawn_rows.h"

namespace shardlab {

/// Requests that are alike in how many shards they go to, and how much they scan there.
struct FanShape {
    double share = 1;
    double width = 1;
    double heaviestScan = 0;
    double otherScan = 0; ///< Of each of the other operations.
};

/// Where one request on a route goes, on average: columns of the routing matrix, with an entry for each shard. Scans
/// are in units of the step's `scanScale`. A column that would be all zeros is empty.
struct Footprint {
    std::vector<double> visits;
    std::vector<double> rows; ///< The share of the rows that it adds or removes.
    std::vector<double> scan;
    std::vector<double> scanSquares;
    std::vector<FanShape> shapes;
    double width = 0; ///< The sum of `visits`.
};

/// Works out footprints, once for all the routes that have the same.
class Footprints {
public:
    explicit Footprints(const Layout& layout) : m_layout(layout) {}

    /// For a route that has a store.
    [[nodiscard]] const Footprint& of(const Route& route, const DrawnRows& rows);
    /// Of a commit: the shards of these writes, of which it goes to `width`.
    [[nodiscard]] const Footprint& joining(std::span<const Footprint* const> writes, double width);

private:
    /// All that a footprint depends on: the rows, the store, the aim and the parts that are fixed or bounded, the
    /// number of keys, whether it scans and adds rows, and the filter.
    using Likeness = std::tuple<DrawnRows, const StoreLayout*, Aim, unsigned long, unsigned long, std::uint32_t, bool,
                                bool, std::vector<const Field*>, const Field*, std::int64_t, bool, bool, bool>;

    [[nodiscard]] Footprint measure(const Route& route, const DrawnRows& rows);
    [[nodiscard]] const std::vector<double>& ownersOf(const StoreLayout& store, const DrawnRows& rows);

    const Layout& m_layout;
    std::map<Likeness, Footprint> m_known;
    std::map<std::pair<const StoreLayout*, DrawnRows>, std::vector<double>> m_owners;
    std::deque<Footprint> m_commits;
};

} // namespace shardlab
