#include "models/data/new_values.h"

#include <boost/random/linear_congruential.hpp>

#include <algorithm>
#include <cmath>

namespace shardlab {
namespace {

/// Times are carried forward over at most thirty years, in microseconds.
constexpr double longestStretch = 30 * 365.25 * 86'400e6;

/// The mark goes inside, so that the text keeps its prefixes and suffixes.
void addTexts(const std::string& text, std::uint32_t count, std::vector<Value>& values)
{
    std::size_t cut = text.size() - std::min<std::size_t>(4, text.size() / 2);
    while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xc0U) == 0x80U)
        --cut;
    for (std::uint32_t number = 1; number <= count; ++number)
        values.emplace_back(std::string{text}.insert(cut, "~" + std::to_string(number)));
}

double distance(std::int64_t from, std::int64_t to)
{
    return static_cast<double>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from));
}

std::vector<std::int64_t> stretched(const SampleColumn& column, double stretch)
{
    std::vector<std::int64_t> numbers;
    for (const Value& value : column.values) {
        if (!isEmpty(value))
            numbers.push_back(std::get<std::int64_t>(value));
    }
    if (numbers.size() < 2 || stretch == 1)
        return numbers;
    const std::int64_t low = numbers.front();
    const double span = distance(low, numbers.back());
    if (column.type == ValueType::Time)
        stretch = std::max(1.0, std::min(stretch, longestStretch / span));
    if (static_cast<double>(low) + 2 * span * stretch < 0x1p62 && span * stretch < 0x1p62) {
        for (std::int64_t& number : numbers)
            number = low + std::llround(distance(low, number) * stretch);
    }
    return numbers;
}

/// New numbers lie between their own and the next, each anywhere in an equal slot: a fixed step would leave all of
/// them one remainder. Where there is no room they take the next numbers that are free.
void addNumbers(const std::vector<std::int64_t>& numbers, std::span<const std::uint32_t> added,
                std::vector<Value>& values)
{
    constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
    boost::random::rand48 dice;
    std::int64_t last = emptyNumber;
    auto taken = numbers.begin();
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const std::int64_t own = numbers[index];
        values.emplace_back(own);
        const double gap = index + 1 < numbers.size()
                               ? distance(own, numbers[index + 1])
                               : distance(numbers.front(), own) / static_cast<double>(numbers.size());
        const double slot = std::min({gap, distance(own, highest) / 2, 0x1p62}) / (added[index] + 1);
        for (std::uint32_t number = 1; number <= added[index]; ++number) {
            const auto offset = static_cast<std::int64_t>(slot * (number + static_cast<double>(dice()) * 0x1p-31));
            // A double has no low bits for a wide gap, so they are drawn too.
            last = std::max(last + (last < highest ? 1 : 0), own + offset - (slot > 0x1p30 ? dice() >> 8 : 0));
            for (; taken != numbers.end() && *taken <= last; ++taken)
                last += *taken == last && last < highest ? 1 : 0;
            values.emplace_back(last);
        }
    }
}

} // namespace

bool isEmpty(const Value& value)
{
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? text->empty() : std::get<std::int64_t>(value) == emptyNumber;
}

std::vector<Value> withNewValues(const SampleColumn& column, std::span<const std::uint32_t> added, double stretch)
{
    std::vector<Value> values;
    if (std::holds_alternative<std::string>(column.values.front())) {
        for (std::size_t index = 0; index < added.size(); ++index) {
            values.push_back(column.values[index]);
            addTexts(std::get<std::string>(column.values[index]), added[index], values);
        }
        return values;
    }
    if (isEmpty(column.values.front()))
        values.push_back(column.values.front());
    addNumbers(stretched(column, stretch), added.subspan(values.size()), values);
    return values;
}

SampleColumn sortedColumn(std::vector<Value> values, std::vector<std::uint32_t> cells)
{
    std::vector<std::uint32_t> ranks(values.size());
    for (const std::uint32_t cell : cells)
        ranks[cell] = 1;
    std::vector<std::uint32_t> ascending;
    for (std::uint32_t index = 0; index < ranks.size(); ++index) {
        if (ranks[index] == 1)
            ascending.push_back(index);
    }
    const auto valueAt = [&](std::uint32_t index) -> const Value& { return values[index]; };
    if (!std::ranges::is_sorted(ascending, {}, valueAt))
        std::ranges::stable_sort(ascending, {}, valueAt);

    SampleColumn column{.cells = std::move(cells)};
    column.values.reserve(ascending.size());
    for (const std::uint32_t index : ascending) {
        if (column.values.empty() || column.values.back() != values[index])
            column.values.push_back(std::move(values[index]));
        ranks[index] = static_cast<std::uint32_t>(column.values.size() - 1);
    }
    for (std::uint32_t& cell : column.cells)
        cell = ranks[cell];
    return column;
}

} // namespace shardlab
