#include "models/workload/slicer.h"

#include "models/workload/row.h"

#include <cmath>
#include <map>

namespace shardlab {
namespace {

/// Whether a field says nothing about where in its parent's order a row lies.
bool scatters(const Field& field)
{
    return field.derivation == Derivation::Dealt || field.derivation == Derivation::Uuid ||
           (field.derivation == Derivation::Function &&
            (field.function == Function::Modulo || field.function == Function::Hash));
}

bool isSampled(const Field& field)
{
    return field.depth > 0 && field.chain[1]->deal && field.chain[1]->deal->sampled();
}

/// The column of a sample that decides all these parts, if there is one and it has no more values than rows.
const Field* decidingColumn(std::span<const Field* const> parts)
{
    if (!isSampled(*parts.front()))
        return nullptr;
    const Field* column = parts.front()->chain[1];
    const bool decides = std::ranges::all_of(parts, [&](const Field* part) { return column->determines(*part); });
    return decides && column->values.high <= column->parent().values.high ? column : nullptr;
}

/// Each value stands for all its rows.
void sliceByValue(const Field& column, std::span<const Field* const> parts, Slice slice, const Slicer::Visit& visit)
{
    slice.fixed = parts.size();
    for (std::int64_t value = 1; value <= column.values.high; ++value) {
        const std::size_t rows = column.deal->sampledRows({value, value}).size();
        if (rows == 0)
            continue;
        for (std::size_t part = 0; part < parts.size(); ++part)
            slice.key.at(part) = parts[part]->deriveFrom(column, value);
        slice.weight = static_cast<double>(rows) / column.parent().values.size();
        visit(slice);
    }
}

/// What a lead makes of a sample's row, as a factor on its share of the data.
class LeadFactor {
public:
    LeadFactor(const Lead& lead, const Field& rowNumber) : m_lead(lead)
    {
        if (lead.field == nullptr || lead.field->owner == &rowNumber)
            return;
        // A parent's column says nothing of how many children each value has, and some have none.
        for (std::int64_t row = 1; row <= rowNumber.values.high; ++row)
            m_shares[Row{&rowNumber, row}.read(*lead.field)] += 1 / rowNumber.values.size();
        m_reached = 0;
        for (const auto& [value, share] : m_shares)
            m_reached += lead.distribution->shareOf(value);
    }

    [[nodiscard]] double of(const Row& row) const
    {
        if (m_lead.field == nullptr || !m_lead.field->deal || m_reached == 0)
            return 1;
        const std::int64_t value = row.read(*m_lead.field);
        const double inData = m_shares.empty() ? m_lead.field->deal->distribution().shareOf(value) : m_shares.at(value);
        return m_lead.distribution->shareOf(value) / m_reached / inData;
    }

private:
    const Lead& m_lead;
    std::map<std::int64_t, double> m_shares;
    double m_reached = 1;
};

} // namespace

Slicer::Slicer(const Field& rowNumber, const KeyFields& key, double resolution)
    : m_rowNumber(&rowNumber), m_key(key), m_parts(key.parts), m_resolution(resolution)
{
}

void Slicer::addFilter(const Filter& filter)
{
    m_parts.insert(m_parts.begin() + std::ssize(m_filters), filter.field);
    m_filters.push_back(&filter);
}

void Slicer::confine(const Field& field, Run values)
{
    const Field* source = &field;
    for (; source->keepsOrder(); source = &source->parent()) {
        values = {source->lastInputUpTo(values.low - 1) + 1, source->lastInputUpTo(values.high)};
        // An interval between two rows is served where its neighbours are.
        values.low = std::min(values.low, source->parent().values.high);
        values.high = std::max(values.low, values.high);
    }
    if (const Cell* earlier = cellOf(*source); earlier != nullptr && earlier->values.size() < values.size())
        return;
    m_cells.push_back(
        {source, values, source->deal && values.low < values.high ? &source->deal->distribution() : nullptr});
    addCondition(*source, values);
}

void Slicer::addCondition(const Field& field, Run values)
{
    double share = field.deal ? field.deal->distribution().shareWithin(values)
                              : std::min(values.size() / field.values.size(), 1.0);
    // One that another implies leaves no fewer rows.
    for (Condition& earlier : m_conditions) {
        if (values.low == values.high && field.determines(*earlier.field))
            earlier.share = 1;
        else if (earlier.values.low == earlier.values.high && earlier.field->determines(field))
            share = 1;
    }
    m_conditions.push_back({&field, values, std::max(share, 1e-15)});
}

void Slicer::run(const Visit& visit)
{
    if (std::ranges::any_of(m_parts, [](const Field* part) { return isSampled(*part); })) {
        const bool allRowsAlike = m_cells.empty() && m_filters.empty() && m_lead.field == nullptr;
        if (const Field* column = allRowsAlike ? decidingColumn(m_parts) : nullptr)
            sliceByValue(*column, m_parts, m_slice, visit);
        else
            runSample(visit);
    } else {
        m_cells.insert(m_cells.begin(), {m_rowNumber, m_rowNumber->values});
        if (m_lead.field != nullptr)
            m_cells.push_back({m_lead.field, m_lead.field->values, m_lead.distribution.get()});
        m_visit = &visit;
        startPart(0, 1);
    }
    m_cells.clear();
    m_conditions.clear();
}

const Slicer::Cell* Slicer::cellOf(const Field& field) const
{
    const auto found =
        std::ranges::find_if(m_cells.rbegin(), m_cells.rend(), [&](const Cell& cell) { return cell.field == &field; });
    return found == m_cells.rend() ? nullptr : &*found;
}

void Slicer::startPart(std::size_t part, double weight)
{
    if (part == m_parts.size()) {
        m_slice.fixed = part - m_filters.size();
        m_slice.weight = weight;
        return (*m_visit)(m_slice);
    }
    const Field& field = *m_parts[part];
    const Cell* deepest = nullptr;
    for (auto above = field.chain.rbegin(); deepest == nullptr; ++above)
        deepest = cellOf(**above);
    const bool known = deepest->field == &field || deepest->values.low == deepest->values.high;
    if (weight < m_resolution && part > m_filters.size() + (m_key.zoned ? 1 : 0) && !known)
        return finishLight(part, field.values, weight);
    refine(part, *deepest, weight);
}

void Slicer::assume(std::size_t part, Cell cell, double weight)
{
    // A run of values meets a condition further down as often as any rows do. One value does wholly, or not at all.
    for (const auto& [field, values, share] : m_conditions) {
        if (cell.values.low != cell.values.high || cell.field == field || !cell.field->determines(*field))
            continue;
        if (!values.holds(field->deriveFrom(*cell.field, cell.values.low)))
            return;
        weight /= share;
    }
    m_cells.push_back(cell);
    refine(part, cell, weight);
    m_cells.pop_back();
}

void Slicer::refine(std::size_t part, Cell cell, double weight)
{
    const auto [low, high] = cell.values;
    if (low == high)
        return finishExact(part, m_parts[part]->deriveFrom(*cell.field, low), weight);
    if (cell.shape != nullptr)
        return refineShaped(part, cell, weight);

    // A list has no structure to go by. It is short enough to go through for a first part, though not for every later
    // one.
    const Field& goal = *m_parts[part];
    const bool listed = cell.field != &goal && goal.chain[cell.field->depth + 1]->derivation == Derivation::Listed;
    const double each = weight / cell.values.size();
    if (each < m_resolution * (1 - 1e-6) && !(listed && part <= m_filters.size() + (m_key.zoned ? 1 : 0)))
        return refineLight(part, cell, weight);
    for (std::int64_t value = low; value <= high; ++value)
        assume(part, {cell.field, {value, value}}, each);
}

/// How finely to keep the shape of a field's light values. Finer runs are lighter, and would make what is dealt from
/// them look light too.
double Slicer::grainFor(std::size_t part, const Field& field, double weight) const
{
    const auto ordersBy = [&](const Field* later) {
        return later == &field || (field.determines(*later) && !scatters(*later->chain[field.depth + 1]));
    };
    const Field& goal = *m_parts[part];
    if (std::none_of(goal.chain.begin() + std::ssize(field.chain), goal.chain.end(), [](const Field* below) {
            return scatters(*below) || (below->derivation == Derivation::Function);
        }))
        return m_resolution / weight;
    return std::any_of(m_parts.begin() + static_cast<std::ptrdiff_t>(part), m_parts.end(), ordersBy) ? 1.0 / 64 : 1;
}

void Slicer::refineShaped(std::size_t part, Cell cell, double weight)
{
    double total = 1;
    if (cell.values.size() < cell.field->values.size()) {
        total = 0;
        cell.shape->forEachRun(cell.values, m_resolution, 0, [&](Run, double share) { total += share; });
        if (total == 0)
            return assume(part, {cell.field, cell.values}, weight);
    }
    // Scattered values are found by going through all the heavy ones, so a narrow interval must not make all heavy.
    const double heavy = m_resolution / weight * std::max(total, 0.01) * (1 - 1e-6);
    cell.shape->forEachRun(
        cell.values, heavy, grainFor(part, *cell.field, weight) * total,
        [&](Run values, double share) { assume(part, {cell.field, values}, weight * share / total); });
}

void Slicer::refineLight(std::size_t part, Cell cell, double weight)
{
    const Field& goal = *m_parts[part];
    const Field* reached = cell.field;
    const auto below = [&] { return goal.chain[reached->depth + 1]; };
    if (reached != &goal && (below()->derivation == Derivation::Sequence || below()->derivation == Derivation::Clock))
        reached = below();
    const Run values{reached->deriveFrom(*cell.field, cell.values.low),
                     reached->deriveFrom(*cell.field, cell.values.high)};
    if (reached == &goal && values.size() < cell.values.size() && weight / values.size() >= m_resolution) {
        // Light rows make heavy keys where a clock has fewer ticks than there are rows.
        for (std::int64_t start = cell.values.low; start <= cell.values.high;) {
            const std::int64_t tick = goal.derive(start);
            const Run rows{start, std::clamp(goal.lastInputUpTo(tick), start, cell.values.high)};
            m_cells.push_back({cell.field, rows});
            assume(part, {&goal, {tick, tick}}, weight * rows.size() / cell.values.size());
            m_cells.pop_back();
            start = rows.high + 1;
        }
        return;
    }
    if (reached == &goal)
        return finishLight(part, values, weight);

    const Field& next = *below();
    if (next.derivation == Derivation::Listed)
        return finishLight(part, goal.values, weight);
    if (!scatters(next))
        return refineSteps(part, cell, next, weight);
    if (next.deal && next.deal->sampled() && !m_conditions.empty())
        return refineSampledParents(part, cell, weight);
    if (next.function == Function::Modulo && reached->values.low >= 0 && reached->values.high < next.argument)
        return assume(part, {&next, values}, weight);
    assume(part, {&next, next.values, next.deal ? &next.deal->distribution() : nullptr}, weight);
}

/// Goes through evenly spaced rows of a parent that is a sample, among those that the conditions leave.
void Slicer::refineSampledParents(std::size_t part, Cell cell, double weight)
{
    const std::span narrowed = narrowedRows(*cell.field);
    const auto count = narrowed.empty() ? static_cast<std::int64_t>(cell.values.size()) : std::ssize(narrowed);
    const std::int64_t stride = strideOver(count, weight);
    const double each = weight / cell.values.size() * static_cast<double>(stride);
    for (std::int64_t index = stride / 2; index < count; index += stride) {
        const std::int64_t row = narrowed.empty() ? cell.values.low + index : narrowed[index];
        if (cell.values.holds(row))
            assume(part, {cell.field, {row, row}}, each);
    }
}

/// Cuts a cell where a stepped function of it, such as a month, changes. Later parts then see only that step's rows.
void Slicer::refineSteps(std::size_t part, Cell cell, const Field& stepped, double weight)
{
    const Field& input = stepped.parent();
    const auto stepEnd = [&](std::int64_t at) {
        const std::int64_t end = endOfStep(stepped.function, stepped.argument, input.deriveFrom(*cell.field, at));
        return std::clamp(&input == cell.field ? end : input.lastInputUpTo(end), at, cell.values.high);
    };
    const double each = weight / cell.values.size();
    const std::int64_t secondStart = std::min(stepEnd(cell.values.low) + 1, cell.values.high);
    const bool fewSteps = stepEnd(secondStart) == cell.values.high ||
                          Run{secondStart, stepEnd(secondStart)}.size() * each >= m_resolution;
    if (!fewSteps && stepped.keepsOrder()) {
        return assume(
            part,
            {&stepped,
             {stepped.deriveFrom(*cell.field, cell.values.low), stepped.deriveFrom(*cell.field, cell.values.high)}},
            weight);
    }
    for (std::int64_t start = cell.values.low; start <= cell.values.high;) {
        const Run step{start, stepEnd(start)};
        const std::int64_t value = stepped.deriveFrom(*cell.field, start);
        m_cells.push_back({cell.field, step});
        assume(part, {&stepped, {value, value}}, each * step.size());
        m_cells.pop_back();
        start = step.high + 1;
    }
}

void Slicer::finishExact(std::size_t part, std::int64_t value, double weight)
{
    if (!isFilter(part))
        m_slice.key.at(part - m_filters.size()) = value;
    else if (!m_filters[part]->passes(value))
        return;
    startPart(part + 1, weight);
}

void Slicer::finishLight(std::size_t part, Run values, double weight)
{
    const bool first = part == m_filters.size();
    if (isFilter(part) || first) {
        const std::vector<std::int64_t>& named = first ? m_key.named : m_filters[part]->values;
        const double each = weight / values.size();
        for (auto value = std::ranges::lower_bound(named, values.low); value != named.end() && *value <= values.high;
             ++value) {
            assume(part, {m_parts[part], {*value, *value}}, each);
            weight = std::max(weight - each, 0.0);
        }
        if (!first || m_key.zoned)
            return finishExact(part, unnamed, weight);
    }
    m_slice.fixed = part - m_filters.size();
    m_slice.next = values;
    m_slice.weight = weight;
    (*m_visit)(m_slice);
}

/// The fewest of a sample's rows that one condition leaves; none if no condition is on a column of theirs.
std::span<const std::uint32_t> Slicer::narrowedRows(const Field& rowNumber) const
{
    std::span<const std::uint32_t> narrowed;
    for (const Condition& condition : m_conditions) {
        if (!condition.field->deal || !condition.field->deal->sampled() || &condition.field->parent() != &rowNumber)
            continue;
        const std::span rows = condition.field->deal->sampledRows(condition.values);
        narrowed = narrowed.empty() || rows.size() < narrowed.size() ? rows : narrowed;
    }
    return narrowed;
}

/// Leaves eight of so many rows for each resolution's worth of their weight.
std::int64_t Slicer::strideOver(std::int64_t count, double weight) const
{
    return static_cast<std::int64_t>(std::ceil(static_cast<double>(count) * std::min(m_resolution / 8 / weight, 1.0)));
}

/// A sample's columns are tied together in ways that only its rows tell, so this goes through them: all of them, or
/// evenly spaced ones among many that are confined.
void Slicer::runSample(const Visit& visit)
{
    const Cell* const numbered = cellOf(*m_rowNumber);
    const Run rows = numbered != nullptr ? numbered->values : m_rowNumber->values;
    const std::span narrowed = numbered != nullptr ? std::span<const std::uint32_t>{} : narrowedRows(*m_rowNumber);
    const std::int64_t count = narrowed.empty() ? rows.high - rows.low + 1 : std::ssize(narrowed);
    const std::int64_t stride = m_cells.empty() ? 1 : strideOver(count, 1);
    const LeadFactor led{m_lead, *m_rowNumber};
    m_slice.fixed = m_parts.size() - m_filters.size();
    for (std::int64_t index = stride / 2; index < count; index += stride) {
        const Row row{m_rowNumber, narrowed.empty() ? rows.low + index : narrowed[index]};
        if (!std::ranges::all_of(m_cells, [&](const Cell& cell) { return cell.values.holds(row.read(*cell.field)); }) ||
            !std::ranges::all_of(m_filters,
                                 [&](const Filter* filter) { return filter->passes(row.read(*filter->field)); }))
            continue;
        for (std::size_t part = 0; part < m_slice.fixed; ++part)
            m_slice.key.at(part) = row.read(*m_parts[m_filters.size() + part]);
        m_slice.weight = static_cast<double>(stride) / static_cast<double>(count) * led.of(row);
        visit(m_slice);
    }
}

} // namespace shardlab
