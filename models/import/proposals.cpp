#include "models/import/proposals.h"

#include "models/core/diagnostic.h"
#include "models/core/format.h"
#include "models/import/names.h"
#include "models/scenario/mistakes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace shardlab::importing {
namespace {

constexpr std::size_t keysTried = 3;
constexpr double mostInOneValue = 0.35; ///< More than that cannot be spread over four nodes.
constexpr double whaleShare = 0.02;
constexpr double leastIndexedShare = 0.05;
constexpr double mostCopiedBytes = 1e9;
constexpr double mostCopiedWrites = 0.005;

/// Columns that hold the same values: a key, and all that refer to it. Ids with no table of their own go by name.
struct Family {
    std::optional<std::size_t> table;
    std::string column;
    friend auto operator<=>(const Family&, const Family&) = default;
};

struct Candidate {
    Family family;
    double routed = 0; ///< The share of the steps that it sends to one shard.
    double score = 0;
};

class Proposer {
public:
    Proposer(Catalog& catalog, std::span<const PlannedQuery> queries) : m_catalog(catalog), m_queries(queries)
    {
        for (std::size_t table = 0; table < catalog.tables.size(); ++table) {
            if (catalog.tables[table].included)
                m_tables.push_back(table);
        }
        std::ranges::stable_partition(m_tables, [main = mainTable()](std::size_t table) { return table == main; });
        rankCandidates();
    }

    std::vector<Proposal> propose() &&
    {
        const std::size_t main = m_tables.front();
        for (const Candidate& candidate : m_candidates) {
            if (m_proposals.size() < keysTried && spreads(main, candidate.family) &&
                (m_proposals.size() < 2 || candidate.routed > 0.25 + insertShare()))
                add(candidate.family, "by_", "");
        }
        if (const auto key = m_catalog.tables[main].key)
            add(familyOf(main, {*key}), "by_", "");
        if (m_proposals.empty())
            add(familyOf(main, leastBadKey(main)), "by_", "");
        const Proposal best = m_proposals.front();
        const auto time = timeColumn(main);
        add(familyOf(main, time ? Walk{*time} : best.tables.front().key), "ranges_of_", "range");
        for (const Proposal& hashed : std::vector{m_proposals}) {
            const Walk& key = hashed.tables.front().key;
            if (hashed.strategy.empty() && m_catalog.columnAt(main, key).measuredShare() >= whaleShare) {
                add(familyOf(main, key), "directory_of_", "lookup");
                break;
            }
        }
        addIndexes(best);
        return std::move(m_proposals);
    }

private:
    template <class Wanted>
    [[nodiscard]] double shareOfSteps(Wanted wanted) const
    {
        return meanOverRequests(m_queries, wanted) / meanOverRequests(m_queries, [](const PlannedStep&) { return 1; });
    }

    [[nodiscard]] double insertShare() const
    {
        return shareOfSteps([](const PlannedStep& step) { return step.kind == StatementKind::Insert; });
    }

    /// The busiest of the large tables, and a measured one if there is any.
    [[nodiscard]] std::size_t mainTable() const
    {
        double largest = 0;
        for (const std::size_t table : m_tables)
            largest =
                std::max(largest, m_catalog.tables[table].source != nullptr ? m_catalog.tables[table].bytes() : 0);
        return std::ranges::max(m_tables, {}, [&](std::size_t index) {
            const CatalogTable& table = m_catalog.tables[index];
            const double busy = shareOfSteps([index](const PlannedStep& step) { return step.table == index; });
            return std::tuple{busy > 0, table.source != nullptr, table.bytes() >= largest / 10,
                              table.source != nullptr ? busy : busy * table.bytes(), table.bytes()};
        });
    }

    [[nodiscard]] Family familyOf(std::size_t table, const Walk& walk) const
    {
        const CatalogColumn* column = nullptr;
        for (const std::size_t index : m_catalog.resolved(table, walk)) {
            table = column != nullptr ? column->reference->table : table;
            column = &m_catalog.tables[table].columns[index];
        }
        if (column->reference)
            return familyOf(column->reference->table, {column->reference->column});
        const bool shared = looksLikeId(column->name) && !column->unique && !column->referred;
        return shared ? Family{std::nullopt, folded(column->name)} : Family{table, column->name};
    }

    /// The table's own column of that family, or else its nearest ancestor's.
    [[nodiscard]] std::optional<Walk> keyIn(std::size_t table, const Family& family) const
    {
        for (auto [ancestor, walk] : m_catalog.lineage(table)) {
            const std::vector<CatalogColumn>& columns = m_catalog.tables[ancestor].columns;
            for (std::size_t index = 0; index < columns.size(); ++index) {
                if (columns[index].problem.empty() && familyOf(ancestor, {index}) == family) {
                    walk.push_back(index);
                    return walk;
                }
            }
        }
        return std::nullopt;
    }

    /// Rows with no parent all have the same ancestors, so a path is as uneven as its worst part.
    [[nodiscard]] double largestShare(std::size_t table, const Walk& walk) const
    {
        double largest = 0;
        for (Walk part = walk; !part.empty(); part.pop_back())
            largest = std::max(largest, m_catalog.columnAt(table, part).largestShare());
        return largest;
    }

    [[nodiscard]] bool spreads(std::size_t table, const Family& family) const
    {
        const auto key = keyIn(table, family);
        return key && largestShare(table, *key) <= mostInOneValue && m_catalog.columnAt(table, *key).distinct >= 16;
    }

    [[nodiscard]] double routedShare(const Family& family) const
    {
        return shareOfSteps([&](const PlannedStep& step) {
            return step.kind == StatementKind::Insert ? keyIn(step.table, family).has_value() : fixes(step, family);
        });
    }

    void rankCandidates()
    {
        std::map<Family, double> bytes;
        for (const PlannedQuery& query : m_queries) {
            for (const PlannedStep& step : query.steps) {
                for (const Walk& walk : step.where)
                    bytes[familyOf(step.table, walk)];
            }
        }
        double allBytes = 0;
        for (const std::size_t index : m_tables) {
            const CatalogTable& table = m_catalog.tables[index];
            allBytes += table.bytes();
            for (std::size_t column = 0; column < table.columns.size(); ++column) {
                if (table.key == column || table.columns[column].reference)
                    bytes[familyOf(index, {column})];
            }
        }
        for (auto& [family, held] : bytes) {
            for (const std::size_t table : m_tables)
                held += spreads(table, family) ? m_catalog.tables[table].bytes() : 0;
            // Where traffic does not decide, the key that keeps more data together does.
            const double routed = routedShare(family);
            m_candidates.push_back({family, routed, routed + 0.1 * held / allBytes});
        }
        std::ranges::stable_sort(m_candidates, std::greater{}, &Candidate::score);
    }

    [[nodiscard]] Walk leastBadKey(std::size_t index) const
    {
        const CatalogTable& table = m_catalog.tables[index];
        const auto best = std::ranges::min_element(table.columns, {}, [](const CatalogColumn& column) {
            return std::pair{!column.problem.empty(), column.largestShare()};
        });
        if (!best->problem.empty())
            throw InputError({}, best->problem, "No other column of " + quote(table.name) + " can be its key");
        return {table.key.value_or(best - table.columns.begin())};
    }

    /// The one that queries range over, or else the one that rises most steadily.
    [[nodiscard]] std::optional<std::size_t> timeColumn(std::size_t table) const
    {
        std::optional<std::size_t> best;
        double bestMerit = 0;
        const std::vector<CatalogColumn>& columns = m_catalog.tables[table].columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const CatalogColumn& column = columns[index];
            const double ranged = shareOfSteps([&](const PlannedStep& step) {
                return step.table == table && step.range && step.range->column == Walk{index};
            });
            const double merit =
                (ranged > 0 ? 3 + ranged : 1) + (column.spread ? std::abs(column.spread->monotonicity) : 0);
            if (column.type == ValueType::Time && column.problem.empty() && column.largestShare() <= mostInOneValue &&
                merit > bestMerit) {
                best = index;
                bestMerit = merit;
            }
        }
        return best;
    }

    [[nodiscard]] ProposedTable placeApart(std::size_t index) const
    {
        const CatalogTable& table = m_catalog.tables[index];
        const double written = shareOfSteps(
            [index](const PlannedStep& step) { return step.table == index && step.kind != StatementKind::Read; });
        if (table.bytes() <= std::min(mostCopiedBytes, m_catalog.tables[m_tables.front()].bytes() / 10) &&
            written <= mostCopiedWrites)
            return {index, {}, false};
        const auto best = std::ranges::find_if(m_candidates, [&](const Candidate& candidate) {
            const auto filters = [&](const PlannedStep& step) {
                return step.table == index && fixes(step, candidate.family);
            };
            return spreads(index, candidate.family) && shareOfSteps(filters) > 0;
        });
        return {index, best != m_candidates.end() ? *keyIn(index, best->family) : leastBadKey(index), false};
    }

    [[nodiscard]] std::string reasonFor(const Family& family, const std::string& strategy,
                                        const CatalogColumn& key) const
    {
        if (strategy == "lookup")
            return "A directory can place the heaviest values by their weight.";
        if (strategy == "range") {
            return key.type == ValueType::Time ? "Periods stay together, but new rows all go to the last shard."
                                               : "Neighbouring keys stay together.";
        }
        return fmt::format("This key leads {} of the statements to their rows.", formatShare(routedShare(family)));
    }

    void add(const Family& family, const std::string& prefix, const std::string& strategy)
    {
        const std::size_t main = m_tables.front();
        const Walk key = *keyIn(main, family);
        if (std::ranges::any_of(m_proposals, [&](const Proposal& other) {
                return other.strategy == strategy && other.tables.front().key == key;
            }))
            return;
        const CatalogColumn& column = m_catalog.columnAt(main, key);
        if (column.emptyIsCommonest()) {
            m_catalog.note(fmt::format(
                "{} of {} have no {}. Under that key they share one shard, as if they were the largest value.",
                formatShare(column.spread->emptyShare), m_catalog.tables[main].name, column.name));
        }
        const std::string owner =
            folded(column.name) == "id" && family.table ? m_catalog.tables[*family.table].name : "";
        Proposal proposal{
            unusedName(snakeCase(prefix + owner + '_' + column.name), namesOf(m_proposals, &Proposal::name)),
            reasonFor(family, strategy, column), strategy};
        for (const std::size_t table : m_tables) {
            const auto own = keyIn(table, family);
            // A table that holds the key stays with the others even if it is uneven there: the run shows the cost.
            const bool follows = own && (table == main || largestShare(table, *own) <= 0.5);
            const ProposedTable& placed =
                proposal.tables.emplace_back(follows ? ProposedTable{table, *own} : placeApart(table));
            if (!placed.key.empty())
                m_catalog.use(table, placed.key);
        }
        proposal.broadcastWork = broadcastWorkOf(proposal);
        m_proposals.push_back(std::move(proposal));
    }

    [[nodiscard]] bool fixes(const PlannedStep& step, const Family& family) const
    {
        return std::ranges::any_of(step.where, [&](const Walk& walk) { return familyOf(step.table, walk) == family; });
    }

    [[nodiscard]] double broadcastWorkOf(const Proposal& design) const
    {
        return meanOverRequests(m_queries, [&](const PlannedStep& step) {
            const Walk& key = std::ranges::find(design.tables, step.table, &ProposedTable::table)->key;
            const bool routed = key.empty()
                                    ? step.kind == StatementKind::Read
                                    : step.kind == StatementKind::Insert || fixes(step, familyOf(step.table, key));
            return routed ? 0 : step.work() - step.scan;
        });
    }

    /// For the frequent look-ups of one row that the design's key cannot route.
    void addIndexes(Proposal design)
    {
        for (const ProposedTable& placed : design.tables) {
            const std::vector<CatalogColumn>& columns = m_catalog.tables[placed.table].columns;
            for (std::size_t index = 0; index < columns.size() && !placed.key.empty(); ++index) {
                const auto needsIndex = [&](const PlannedStep& step) {
                    return step.table == placed.table && std::ranges::count(step.where, Walk{index}) > 0 &&
                           !fixes(step, familyOf(step.table, placed.key));
                };
                if (columns[index].unique && shareOfSteps(needsIndex) >= leastIndexedShare)
                    design.indexes.push_back({placed.table, {index}});
            }
        }
        design.name = unusedName(design.name + "_indexed", namesOf(m_proposals, &Proposal::name));
        design.reason = "Index tables spare frequent look-ups a visit to every shard, for one more round trip.";
        if (!design.indexes.empty())
            m_proposals.push_back(std::move(design));
    }

    Catalog& m_catalog;
    std::span<const PlannedQuery> m_queries;
    std::vector<std::size_t> m_tables; ///< Those of the scenario, the main one first.
    std::vector<Candidate> m_candidates;
    std::vector<Proposal> m_proposals;
};

} // namespace

std::vector<Proposal> proposeDesigns(Catalog& catalog, std::span<const PlannedQuery> queries)
{
    return Proposer{catalog, queries}.propose();
}

} // namespace shardlab::importing
