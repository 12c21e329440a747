#include "models/workload/row_source.h"

#include "models/scenario/mistakes.h"
#include "models/workload/confinement.h"
#include "models/workload/lead_on.h"
#include "models/workload/ordinals.h"

#include <set>

namespace shardlab {
namespace {

/// Drawing until a row passes would take longer than the rest of the run.
constexpr double leastPassing = 1e-4;

bool passesAll(std::span<const Filter> filters, const Row& row)
{
    return std::ranges::all_of(filters,
                               [&](const Filter& filter) { return filter.passes(row.readExisting(*filter.field)); });
}

/// The row number or Dealt field that the filter's values can be traced back to, or nothing.
const Field* sourceOf(const Filter& filter)
{
    const Field& field = *filter.field;
    const bool traced = field.derivation == Derivation::Listed || field.derivation == Derivation::Sequence;
    const Field& source = traced ? field.parent() : field;
    return filter.keeps && (source.deal || source.depth == 0) ? &source : nullptr;
}

/// The values of the filter's source that pass it, with their shares under a lead on that source, or in the data.
std::vector<WeightedValue> passingValues(const Filter& filter, const Field& source, const Distribution* lead)
{
    std::vector<std::int64_t> values = filter.values;
    if (filter.field->derivation == Derivation::Listed) {
        values.clear();
        for (std::int64_t ordinal = source.values.low; ordinal <= source.values.high; ++ordinal) {
            if (filter.passes(filter.field->derive(ordinal)))
                values.push_back(ordinal);
        }
    }
    const Distribution* shares = lead == nullptr && source.deal ? &source.deal->distribution() : lead;
    std::vector<WeightedValue> result;
    for (const std::int64_t value : values) {
        if (source.values.holds(value))
            result.push_back({value, shares != nullptr ? shares->shareOf(value) : 1 / source.values.size()});
    }
    // Among few rows, or few parents, the values cannot have just their shares.
    const auto dealt = [&](const WeightedValue& each) { return source.deal->dealtShareOf(each.value); };
    if (lead == nullptr && source.deal && std::ranges::any_of(result, [](double share) { return share > 0; }, dealt)) {
        for (WeightedValue& each : result)
            each.share = dealt(each);
    }
    return result;
}

double totalShare(std::span<const WeightedValue> values)
{
    double total = 0;
    for (const WeightedValue& value : values)
        total += value.share;
    return total;
}

/// For a check on what follows from a skewed column, as a country from a tenant: that check on the column itself, if
/// its values are few enough to go through. Drawing until a row passes would cost more the fewer do.
Filter tracedToSkew(const Filter& check)
{
    constexpr double mostValues = 100'000;
    const Field* const source = sourceOf(check);
    if (source == nullptr || source->evenlyFed())
        return check;
    const Field& skewed = **std::ranges::find_if(
        source->chain, [](const Field* field) { return field->deal && !field->deal->distribution().even(); });
    if (skewed.values.size() > mostValues || skewed.deal->sampled())
        return check;
    Filter traced{&skewed};
    for (std::int64_t value = skewed.values.low; value <= skewed.values.high; ++value) {
        if (check.passes(check.field->deriveFrom(skewed, value)))
            traced.values.push_back(value);
    }
    return traced.values.empty() ? check : traced;
}

/// Draws the values of the most selective check directly. Returns the share of rows that this leaves to draw from.
double leadByCheck(Lead& lead, std::vector<Filter>& checks)
{
    auto best = checks.end();
    std::vector<WeightedValue> bestValues;
    for (auto check = checks.begin(); check != checks.end(); ++check) {
        const Field* source = sourceOf(*check);
        if (source == nullptr || (lead.field != nullptr && lead.field != source))
            continue;
        auto values = passingValues(*check, *source, lead.distribution.get());
        // Going up from a value treats its parents alike. Where they are not, that is only for want of time.
        const bool direct = lead.field != nullptr || source->evenlyFed() || totalShare(values) < 0.01;
        if (direct && (best == checks.end() || totalShare(values) < totalShare(bestValues))) {
            best = check;
            bestValues = std::move(values);
        }
    }
    if (best == checks.end())
        return 1;
    const double share = totalShare(bestValues);
    if (share > 0) {
        lead = leadOn(*sourceOf(*best), bestValues);
        checks.erase(best);
    }
    return share;
}

/// For each column, what drops the rows of the values that have traffic of their own.
std::vector<Filter> withoutWhales(std::span<const WhaleColumn> columns)
{
    std::vector<Filter> filters;
    for (const auto& [field, whales] : columns) {
        Filter others{field, {}, false};
        for (const Whale& whale : whales) {
            if (whale.traffic)
                others.values.push_back(whale.value);
        }
        std::ranges::sort(others.values);
        if (!others.values.empty())
            filters.push_back(std::move(others));
    }
    return filters;
}

} // namespace

std::vector<WhaleColumn> whaleColumnsOf(const Dataset& data, TableId table)
{
    std::vector<WhaleColumn> found;
    std::vector<std::pair<TableId, ColumnPath>> reached{{table, {}}};
    std::set<TableId> seen{table};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const std::vector<Column>& columns = data.table(reached[next].first).columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            ColumnPath path = reached[next].second;
            path.push_back(idAt<ColumnId>(index));
            if (!columns[index].whales.empty())
                found.push_back({&data.column(table, path), columns[index].whales});
            if (columns[index].kind == ColumnKind::Reference && seen.insert(columns[index].parent).second)
                reached.emplace_back(columns[index].parent, path);
        }
    }
    return found;
}

Lead leadOf(const Dataset& data, TableId table, const Pick& pick)
{
    const Field& column = data.column(table, pick.by);
    std::vector<WeightedValue> named;
    for (const auto& [value, share] : pick.heavy) {
        const auto ordinal = ordinalOf(data, column, value);
        if (!ordinal)
            throw InputError(pick.origin, "no row has " + quote(formatValue(value, column.type)),
                             "Name a value of the column");
        named.push_back({*ordinal, share});
    }
    const std::int64_t count = column.basis().values.high;
    return {&column.basis(),
            std::make_shared<Distribution>(Distribution::popularity(count, pick.skew, pick.hottest, std::move(named),
                                                                    pick.among > 0 ? pick.among : count, data.luck()))};
}

RowSource::RowSource(const Field& basis, const std::vector<WeightedValue>& values)
    : m_rowNumber(basis.chain.front()), m_shares{{1, leadOn(basis, values)}}
{
}

RowSource::RowSource(const Dataset& data, TableId table, const std::optional<Pick>& pick,
                     std::span<const Confinement> only)
    : m_rowNumber(&data.rowNumber(table))
{
    for (const Confinement& confinement : only) {
        m_origin = confinement.origin;
        m_only.push_back(filterFor(data, table, confinement));
    }

    Share rest{1};
    if (pick)
        rest.lead = leadOf(data, table, *pick);
    const std::vector<WhaleColumn> columns = pick ? std::vector<WhaleColumn>{} : whaleColumnsOf(data, table);
    rest.checks = withoutWhales(columns);
    for (const auto& [field, whales] : columns) {
        for (const Whale& whale : whales) {
            if (!whale.traffic)
                continue;
            addShare(shareOfWhale(*field, whale.value, *whale.traffic, rest.checks));
            rest.weight -= *whale.traffic;
        }
    }
    addShare(std::move(rest));

    std::vector<double> weights;
    weights.reserve(m_shares.size());
    for (const Share& share : m_shares)
        weights.push_back(share.weight);
    if (weights.empty())
        refuse();
    m_choice = WeightedChoice{weights};
}

RowSource::Share RowSource::shareOfWhale(const Field& field, std::int64_t value, double traffic,
                                         std::span<const Filter> others) const
{
    Share share{traffic, {}, {{&field, {value}}}};
    if (leadByCheck(share.lead, share.checks) == 0) // It has its traffic even if it holds no rows.
        share = {traffic, leadOn(field, {{value, 1}})};
    // Its requests would add to the traffic of other columns' whales, so it keeps off their rows if it can.
    for (const Filter& other : others) {
        if (other.field == &field)
            continue;
        share.checks.push_back(other);
        if (passingShare(share) < 0.001)
            share.checks.pop_back();
    }
    return share;
}

void RowSource::addShare(Share share)
{
    if (share.weight < 1e-12)
        return;
    const double beforeOnly = passingShare(share);
    for (const Filter& check : m_only)
        share.checks.push_back(share.lead.field == nullptr && m_only.size() == 1 ? tracedToSkew(check) : check);
    const double led = leadByCheck(share.lead, share.checks);
    share.passing = led > 0 ? passingShare(share) : 0;
    if (share.passing == 0)
        return;
    if (share.passing < leastPassing)
        refuse();
    share.weight *= led * share.passing / beforeOnly;
    m_shares.push_back(std::move(share));
}

Slicer RowSource::slicerFor(const Share& share, const KeyFields& key, double resolution) const
{
    Slicer slicer{*m_rowNumber, key, resolution};
    slicer.setLead(share.lead);
    for (const Filter& check : share.checks)
        slicer.addFilter(check);
    return slicer;
}

double RowSource::passingShare(const Share& share) const
{
    double passing = 0;
    slicerFor(share, {}, 1e-4).run([&](const Slice& slice) { passing += slice.weight; });
    return passing;
}

void RowSource::slice(const KeyFields& key, double resolution, const Slicer::Visit& visit) const
{
    double total = 0;
    for (const Share& share : m_shares)
        total += share.weight;
    for (const Share& share : m_shares) {
        const double scale = share.weight / total / share.passing;
        slicerFor(share, key, resolution / scale).run([&](Slice slice) {
            slice.weight *= scale;
            visit(slice);
        });
    }
}

Row RowSource::drawUntilPassed(const Share& share, Dice& dice) const
{
    Row row = drawFrom(share, dice);
    for (int tries = 0; !passesAll(share.checks, row); ++tries) {
        if (tries > 100 / leastPassing)
            refuse();
        row = drawFrom(share, dice);
    }
    return row;
}

bool RowSource::allows(const Row& row) const
{
    return passesAll(m_only, row);
}

void RowSource::refuse() const
{
    throw InputError(m_origin, "fewer than one in 10,000 of the rows that its queries draw would qualify",
                     "List more values, confine one column only, or leave out the query's `pick`");
}

} // namespace shardlab
