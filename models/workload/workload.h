#pragma once

#include "models/workload/relation.h"
#include "models/workload/row_source.h"
#include "models/workload/selectivity.h"
#include "models/workload/service_sampler.h"

namespace shardlab {

/// A statement with its columns turned into fields.
struct Step {
    const Statement* statement = nullptr;
    std::vector<const Field*> where;
    const Field* range = nullptr;
    ServiceSampler service;
    std::optional<Relation> relation;       ///< To the first step's row.
    std::optional<Selectivity> selectivity; ///< Only for a scan whose size varies.
    double scanScale = 0;                   ///< Nanoseconds of scanning for each unit that `selectivity` counts.

    /// An earlier step whose table is more closely related than the first one's: an order, for its lines.
    struct Lead {
        std::size_t step;
        Relation relation;
    };
    std::optional<Lead> lead;
    bool leads = false; ///< A later step follows its row, which the first step's row must then decide alone.

    std::shared_ptr<const Distribution> starts; ///< Of a picked range: the values of its column's basis.

    [[nodiscard]] Run drawInterval(Dice& dice) const;
    /// The interval that starts this far through those that it may ask for.
    [[nodiscard]] Run intervalAt(double fraction) const;

    /// The mean work, in nanoseconds, of scanning what one row's filter matches.
    [[nodiscard]] double scanWork(const Row& row, Run interval) const
    {
        return selectivity ? scanScale * selectivity->matched(row, interval) : scanScale;
    }
};

/// For a while, a share of a stream's requests turn to one key.
struct Heat {
    Duration at{};
    Duration until{};
    double share = 0;
    const RowSource* rows = nullptr;
};

/// One query as one client group sends it.
struct Stream {
    ClientId clients{};
    QueryId query{};
    double share = 0; ///< Of the group's requests.
    double rate = 0;  ///< Requests a second; for a closed loop, if they took a millisecond.
    std::span<const Step> steps;
    std::vector<const RowSource*> rows; ///< For each step.
    std::vector<WhaleColumn> tenants;   ///< The columns of named tenants whose value the first step's filter implies.

    std::vector<Heat> heats;

    /// Under a trace, the value of `rows.front()` that each of its keys stands for; else empty.
    std::vector<std::int64_t> traced;

    /// The seed of a traced request carries its key.
    [[nodiscard]] static std::uint64_t tracedSeed(std::uint32_t key, std::uint64_t bits)
    {
        return std::uint64_t{key} << 32 | bits >> 32;
    }

    /// A row of the first step of the request with this arrival and seed.
    [[nodiscard]] Row drawFirstRow(Duration arrival, std::uint64_t seed, Dice& dice) const
    {
        const RowSource* source = rows.front();
        double turn = heats.empty() ? 0 : toFraction(mix(seed));
        for (auto heat = heats.begin(); heat != heats.end() && turn >= 0; ++heat) {
            turn -= heat->at <= arrival && arrival < heat->until ? heat->share : 0;
            source = turn < 0 ? heat->rows : source;
        }
        if (!traced.empty() && turn >= 0) [[unlikely]]
            return source->rowWith(traced[seed >> 32], dice);
        return source->draw(dice);
    }

    /// The row of a step after the first.
    [[nodiscard]] Row drawLaterRow(std::size_t step, const Row& first, Dice& dice) const;
};

/// The data and the requests, ready to draw from. Every design meets the same one. It refers to the scenario.
class Workload {
public:
    /// Throws InputError.
    explicit Workload(const Scenario& scenario);

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const Dataset& data() const { return m_data; }
    [[nodiscard]] std::span<const Step> steps(QueryId query) const { return m_queries[indexOf(query)]; }
    /// Those of one client group are next to each other.
    [[nodiscard]] std::span<const Stream> streams() const { return m_streams; }

private:
    [[nodiscard]] Step compile(const Statement& statement, const Statement& first) const;
    void addStream(ClientId id, const MixEntry& entry);
    void addTrace(Stream& stream, const Trace& trace, std::uint32_t entry);
    void addHeats(Stream& stream, std::span<const Confinement> only);
    void scaleScan(QueryId query, std::size_t index);

    const Scenario& m_scenario;
    Dataset m_data;
    std::vector<std::vector<Step>> m_queries;
    std::vector<Stream> m_streams;
    /// Most statements draw their rows alike: by table, by the client group if it is confined, and by any pick. One
    /// with more than a skew is its own.
    using SourceKey = std::tuple<TableId, std::optional<ClientId>, ColumnPath, double, Order, const Pick*>;
    std::map<SourceKey, RowSource> m_sources;
    std::deque<RowSource> m_ownSources; ///< Of heats and traces.
};

} // namespace shardlab
