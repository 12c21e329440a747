#pragma once

#include "models/scenario/traffic.h"
#include "models/workload/dataset.h"
#include "models/workload/row.h"
#include "models/workload/slicer.h"

namespace shardlab {

/// A column with named values, in a table or in one of its ancestors.
struct WhaleColumn {
    const Field* field = nullptr;
    std::span<const Whale> whales;
};

[[nodiscard]] std::vector<WhaleColumn> whaleColumnsOf(const Dataset& data, TableId table);

/// How a pick draws the values of its column's basis. Throws InputError if no row has one of its heavy values.
[[nodiscard]] Lead leadOf(const Dataset& data, TableId table, const Pick& pick);

/// Which rows a client group's statement is about: its pick, or else the whales' traffic, within the group's `only`.
/// The same description is drawn from by the simulator, and summed to place keys by load.
class RowSource {
public:
    /// Throws InputError if no row qualifies.
    RowSource(const Dataset& data, TableId table, const std::optional<Pick>& pick, std::span<const Confinement> only);
    /// The rows with these values of a basis, by their weights. The values are ascending.
    RowSource(const Field& basis, const std::vector<WeightedValue>& values);

    /// For a source of listed values, a row with one of them.
    [[nodiscard]] Row rowWith(std::int64_t value, Dice& dice) const
    {
        return rowLedBy(m_shares.front().lead, value, dice);
    }

    [[nodiscard]] Row draw(Dice& dice) const
    {
        const Share& share = m_shares.size() == 1 ? m_shares.front() : m_shares[m_choice(dice())];
        return share.checks.empty() ? drawFrom(share, dice) : drawUntilPassed(share, dice);
    }

    /// Whether a row is one that the group's `only` allows.
    [[nodiscard]] bool allows(const Row& row) const;

    /// The traffic by key; the weights sum to 1.
    void slice(const KeyFields& key, double resolution, const Slicer::Visit& visit) const;

private:
    /// A part of the traffic: rows drawn by the lead, or evenly, until one passes the checks.
    struct Share {
        double weight = 0;
        Lead lead;
        std::vector<Filter> checks;
        double passing = 1;
    };

    [[nodiscard]] Row drawFrom(const Share& share, Dice& dice) const
    {
        if (share.lead.field == nullptr)
            return {m_rowNumber, 1 + dice.below(m_rowNumber->values.high)};
        return rowLedBy(share.lead, share.lead.distribution->draw(dice), dice);
    }

    [[nodiscard]] Row rowLedBy(const Lead& lead, std::int64_t value, Dice& dice) const
    {
        return {lead.field, value, lead.field == m_rowNumber ? 0 : dice()};
    }

    [[nodiscard]] Row drawUntilPassed(const Share& share, Dice& dice) const;
    [[nodiscard]] Slicer slicerFor(const Share& share, const KeyFields& key, double resolution) const;
    [[nodiscard]] double passingShare(const Share& share) const;
    [[nodiscard]] Share shareOfWhale(const Field& field, std::int64_t value, double traffic,
                                     std::span<const Filter> others) const;
    void addShare(Share share);
    [[noreturn]] void refuse() const;

    const Field* m_rowNumber;
    Origin m_origin;
    std::vector<Filter> m_only;
    std::vector<Share> m_shares;
    WeightedChoice m_choice;
};

} // namespace shardlab
