#include "models/data/extrapolation.h"

#include "models/data/new_values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace shardlab {
namespace {

/// A value seen more often than this is taken at its word.
constexpr std::size_t rareUpTo = 8;

/// What the grown rows may take, roughly.
constexpr double mostGrownBytes = 500e6;

/// Of a number from 0 up. std::fmod takes ten times as long.
double fractionOf(double number)
{
    return number - static_cast<double>(static_cast<std::int64_t>(number));
}

/// Steps of the golden ratio cover [0, 1) evenly, however many are taken.
double evenFraction(std::size_t step)
{
    return fractionOf(0.5 + static_cast<double>(step) * 0.6180339887498949);
}

/// How often a column has each value. Empty cells count as no value.
struct Census {
    std::vector<std::uint32_t> counts;
    std::array<double, rareUpTo + 2> seenTimes{}; ///< How many values it has that many times.
    double filled = 0;
    double distinct = 0;

    explicit Census(const SampleColumn& column) : counts(column.values.size())
    {
        for (const std::uint32_t cell : column.cells)
            ++counts[cell];
        for (std::size_t value = isEmpty(column.values.front()) ? 1 : 0; value < counts.size(); ++value) {
            filled += counts[value];
            ++distinct;
            if (counts[value] < seenTimes.size())
                ++seenTimes.at(counts[value]);
        }
    }

    [[nodiscard]] double unseen(double shareSampled) const
    {
        const double once = seenTimes[1];
        if (once == 0 || shareSampled >= 1)
            return 0;
        return once * once /
               (2 * seenTimes[2] * filled / std::max(filled - 1, 1.0) + once * shareSampled / (1 - shareSampled));
    }
};

/// A short list of words, such as countries, gains nothing from invented ones.
bool isClosed(const SampleColumn& column, const Census& census)
{
    return column.type == ValueType::Text && census.distinct <= 256 && census.seenTimes[1] < census.filled / 10;
}

/// How the values of a column share their rows with new ones.
struct Yield {
    Census census;
    std::vector<std::uint32_t> added; ///< For each value, how many new ones it yields to.
    double rowsEach = 1;              ///< Of a new value, in rows of the sample.

    /// The new value, from 1, of a copy at this fraction of the value's rows; 0 if it keeps the old one.
    [[nodiscard]] std::uint32_t variantAt(std::uint32_t value, double fraction) const
    {
        const double place = fraction * census.counts[value] / rowsEach;
        return place < added[value] ? static_cast<std::uint32_t>(place) + 1 : 0;
    }

    /// A fraction that stands for all the copies of one variant.
    [[nodiscard]] double middleOf(std::uint32_t value, std::uint32_t variant) const
    {
        const double width = rowsEach / census.counts[value];
        return variant > 0 ? (variant - 0.5) * width : (1 + added[value] * width) / 2;
    }
};

Yield yieldOf(const SampleColumn& column, double shareSampled, double copiesOfARow)
{
    Yield yield{Census{column}, std::vector<std::uint32_t>(column.values.size())};
    const auto& seen = yield.census.seenTimes;
    const double unseen = yield.census.unseen(shareSampled);
    if (unseen == 0 || column.problem || isClosed(column, yield.census))
        return yield;

    // Values seen r times have only as many rows as those seen r + 1 times appear to (Good, 1953).
    std::array<double, rareUpTo + 1> overrated{};
    for (std::size_t times = 1; times <= rareUpTo; ++times) {
        const auto rows = [&](std::size_t count) { return static_cast<double>(count) * seen.at(count); };
        overrated.at(times) = std::max(0.0, rows(times) - rows(times + 1));
    }
    const double total = std::max(std::accumulate(overrated.begin(), overrated.end(), 0.0), 1.0);
    yield.rowsEach = std::min(1.0, std::max(seen[1] / unseen, 1 / copiesOfARow));
    double owed = 0.5;
    for (std::size_t value = isEmpty(column.values.front()) ? 1 : 0; value < yield.added.size(); ++value) {
        const std::uint32_t times = yield.census.counts[value];
        if (times > rareUpTo)
            continue;
        owed += overrated.at(times) / seen.at(times) * seen[1] / total / yield.rowsEach;
        yield.added[value] = static_cast<std::uint32_t>(std::min(owed, std::ceil(times / yield.rowsEach)));
        owed = fractionOf(owed);
    }
    return yield;
}

/// Whether the rows that repeat a value of `leader` nearly always agree on `follower`.
bool determines(const SampleColumn& leader, const SampleColumn& follower)
{
    constexpr std::size_t leastAgreeing = 8;
    if (leader.values.size() + leastAgreeing > leader.cells.size())
        return false;
    constexpr std::uint32_t unmet = UINT32_MAX;
    std::vector<std::uint32_t> first(leader.values.size(), unmet);
    std::size_t agree = 0;
    std::size_t differ = 0;
    for (std::size_t row = 0; row < leader.cells.size() && differ <= 20 + agree; ++row) {
        std::uint32_t& known = first[leader.cells[row]];
        if (known == unmet)
            known = follower.cells[row];
        else if (!isEmpty(leader.values[leader.cells[row]]))
            ++(known == follower.cells[row] ? agree : differ);
    }
    return agree >= leastAgreeing && agree >= 19 * differ;
}

/// Fewer if the rows are very wide. The copies of a row take new values about as often as its own are alone.
std::int64_t grownRowsOf(const Sample& sample, std::int64_t rows)
{
    double bytes = 0;
    for (const SampleColumn& column : sample.columns) {
        bytes += static_cast<double>(2 * sizeof(std::uint32_t) * column.cells.size());
        const Census census{column};
        for (std::size_t value = 0; value < column.values.size(); ++value) {
            const auto* text = std::get_if<std::string>(&column.values[value]);
            if (census.counts[value] == 1)
                bytes += static_cast<double>(sizeof(Value) + (text != nullptr ? text->size() : 0));
        }
    }
    const auto fitting = static_cast<std::int64_t>(mostGrownBytes / bytes * static_cast<double>(sample.rows));
    return std::max(sample.rows, std::min({rows, mostGrownRows, fitting}));
}

class Grower {
public:
    Grower(const Sample& sample, std::int64_t rows) : m_sample(sample), m_rows(rows), m_grown(grownRowsOf(sample, rows))
    {
        const auto sampled = static_cast<double>(sample.rows);
        const double copies = std::max(static_cast<double>(m_grown) / sampled - 1, 1.0);
        for (const SampleColumn& column : sample.columns)
            m_yields.push_back(yieldOf(column, sampled / static_cast<double>(rows), copies));
        m_variants.resize(m_yields.size());
    }

    Sample grow() &&
    {
        // A column can follow only one with at least as many values, so those go first.
        std::vector<std::size_t> order(m_yields.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](std::size_t each) { return m_yields[each].added.size(); });
        Sample grown{m_grown, std::vector<SampleColumn>(order.size())};
        for (auto next = order.begin(); next != order.end(); ++next) {
            const SampleColumn& column = m_sample.columns[*next];
            const auto leader = std::find_if(yields(*next) ? order.begin() : next, next, [&](std::size_t other) {
                return determines(m_sample.columns[other], column);
            });
            chooseVariants(*next, leader == next ? std::nullopt : std::optional{*leader});
            grown.columns[*next] = build(*next);
        }
        return grown;
    }

private:
    [[nodiscard]] bool yields(std::size_t column) const
    {
        return std::ranges::any_of(m_yields[column].added, [](std::uint32_t added) { return added > 0; });
    }

    /// Where a row of the sample stands among the grown ones. Its copies follow it.
    [[nodiscard]] std::size_t startOf(std::size_t row) const { return row * m_grown / m_sample.rows; }

    void chooseVariants(std::size_t index, std::optional<std::size_t> leader)
    {
        const std::vector<std::uint32_t>& cells = m_sample.columns[index].cells;
        const Yield& yield = m_yields[index];
        std::vector<std::uint32_t>& variants = m_variants[index];
        variants.resize(m_grown);
        std::vector<std::uint32_t> met(yield.added.size());
        for (std::size_t row = 0; row < cells.size(); ++row) {
            const std::uint32_t value = cells[row];
            const std::size_t start = startOf(row) + 1;
            const std::size_t copies = yield.added[value] > 0 ? startOf(row + 1) - start : 0;
            // Without a turn of their own, the new values of all columns would be tied to each other.
            const double turn = yield.census.counts[value] > 1 ? evenFraction(row * (2 * index + 1) + index) : 0;
            for (std::size_t copy = 0; copy < copies; ++copy) {
                const double within = (static_cast<double>(copy) + 0.5) / static_cast<double>(copies);
                const double own = (met[value] + fractionOf(within + turn)) / yield.census.counts[value];
                variants[start + copy] =
                    yield.variantAt(value, leader ? ledFraction(*leader, index, row, start + copy) : own);
                if (leader && m_variants[*leader][start + copy] == 0)
                    variants[start + copy] = 0;
            }
            ++met[value];
        }
    }

    /// The same for all the copies that agree on the leader.
    [[nodiscard]] double ledFraction(std::size_t leader, std::size_t follower, std::size_t row, std::size_t copy) const
    {
        const std::uint32_t value = m_sample.columns[leader].cells[row];
        const bool oneToOne = m_yields[leader].added.size() == m_yields[follower].added.size();
        return fractionOf(m_yields[leader].middleOf(value, m_variants[leader][copy]) +
                          (oneToOne ? 0 : evenFraction(value)));
    }

    [[nodiscard]] SampleColumn build(std::size_t index) const
    {
        const SampleColumn& column = m_sample.columns[index];
        const std::vector<std::uint32_t>& added = m_yields[index].added;
        std::vector<std::uint32_t> firsts(added.size());
        std::transform_exclusive_scan(added.begin(), added.end(), firsts.begin(), 0U, std::plus{},
                                      [](std::uint32_t count) { return count + 1; });
        std::vector<std::uint32_t> cells(m_grown);
        for (std::size_t row = 0; row < column.cells.size(); ++row) {
            for (std::size_t copy = startOf(row); copy < startOf(row + 1); ++copy)
                cells[copy] = firsts[column.cells[row]] + m_variants[index][copy];
        }
        SampleColumn grown = sortedColumn(withNewValues(column, added, stretchOf(index)), std::move(cells));
        grown.name = column.name;
        grown.type = column.type;
        grown.problem = column.problem;
        return grown;
    }

    /// Ids too close together for the table's rows show that the file is one stretch of it. They are carried forward
    /// over the whole, and so are the times that rise with them.
    [[nodiscard]] double stretchOf(std::size_t index) const
    {
        const auto needed = [this](std::size_t each) {
            const SampleColumn& ids = m_sample.columns[each];
            if (ids.type != ValueType::Integer || m_yields[each].census.distinct < static_cast<double>(m_sample.rows) ||
                m_sample.rows < 20)
                return 1.0;
            const auto number = [](const Value& value) { return static_cast<double>(std::get<std::int64_t>(value)); };
            const double factor =
                static_cast<double>(m_rows) / (number(ids.values.back()) - number(ids.values.front()) + 1);
            return factor >= 1.5 ? factor : 1.0;
        };
        double stretch = needed(index);
        if (m_sample.columns[index].type == ValueType::Time && risesWithRows(m_sample.columns[index])) {
            for (std::size_t other = 0; other < m_yields.size(); ++other)
                stretch = std::max(stretch, risesWithRows(m_sample.columns[other]) ? needed(other) : 1);
        }
        return stretch;
    }

    const Sample& m_sample;
    std::int64_t m_rows;
    std::int64_t m_grown;
    std::vector<Yield> m_yields;
    std::vector<std::vector<std::uint32_t>> m_variants; ///< By column and grown row.
};

} // namespace

bool risesWithRows(const SampleColumn& column)
{
    const std::size_t rows = column.cells.size();
    if (column.type != ValueType::Time && (column.type != ValueType::Integer || column.values.size() < rows))
        return false;
    std::size_t ups = 0;
    std::size_t downs = 0;
    for (std::size_t row = 1; row < rows; ++row) {
        ups += column.cells[row] > column.cells[row - 1] ? 1 : 0;
        downs += column.cells[row] < column.cells[row - 1] ? 1 : 0;
    }
    return std::max(ups, downs) > 9 * std::min(ups, downs);
}

std::int64_t estimateDistinct(const SampleColumn& column, std::int64_t rows)
{
    const Census census{column};
    const double shareSampled = static_cast<double>(column.cells.size()) / static_cast<double>(rows);
    return std::ssize(column.values) + (isClosed(column, census) ? 0 : std::llround(census.unseen(shareSampled)));
}

Sample extrapolate(const Sample& sample, std::int64_t rows)
{
    return Grower{sample, rows}.grow();
}

} // namespace shardlab
