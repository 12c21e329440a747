#include "models/workload/ordinals.h"

#include "models/scenario/mistakes.h"
#include "models/scenario/trace.h"

#include <fmt/core.h>

namespace shardlab {

std::optional<std::int64_t> ordinalOf(const Dataset& data, const Field& column, const Value& value)
{
    const std::optional<std::int64_t> number = data.encode(value);
    const Field& basis = column.basis();
    if (!number || (&basis != &column && !column.keepsOrder()))
        return std::nullopt;
    const std::int64_t ordinal = &basis == &column ? *number : column.lastInputUpTo(*number);
    return basis.values.holds(ordinal) && column.deriveFrom(basis, ordinal) == number ? std::optional{ordinal}
                                                                                      : std::nullopt;
}

std::vector<std::int64_t> ordinalsOf(const Dataset& data, const Field& column, const Trace& trace, std::uint32_t entry)
{
    const SampleColumn& keys = *trace.keys;
    const auto find = [&](std::uint32_t key) {
        if (trace.numbered)
            return 1 + static_cast<std::int64_t>((Wide{key} * 2 + 1) * column.basis().values.high /
                                                 (2 * keys.values.size()));
        const std::string text = formatValue(keys.values[key], keys.type);
        const auto value = parseValue(text, column.type);
        const auto ordinal = value ? ordinalOf(data, column, *value) : std::nullopt;
        if (!ordinal) {
            throw InputError(
                trace.origin,
                fmt::format("{} has the key {}, which is no value of {}", trace.fileName, quote(text),
                            quote(trace.columns[entry].text)),
                R"(Give the table those values, or set keys = "numbered" to let the keys stand for its own)");
        }
        return *ordinal;
    };
    std::vector<std::int64_t> ordinals(keys.values.size());
    for (const Trace::Request& request : trace.requests) {
        if (request.entry == entry && ordinals[request.key] == 0)
            ordinals[request.key] = find(request.key);
    }
    return ordinals;
}

std::vector<WeightedValue> requestsByOrdinal(const Trace& trace, std::uint32_t entry,
                                             std::span<const std::int64_t> ordinals)
{
    std::vector<std::int64_t> asked;
    for (const Trace::Request& request : trace.requests) {
        if (request.entry == entry)
            asked.push_back(ordinals[request.key]);
    }
    std::ranges::sort(asked);
    std::vector<WeightedValue> counts;
    for (const std::int64_t ordinal : asked) {
        if (counts.empty() || counts.back().value != ordinal)
            counts.push_back({ordinal});
        ++counts.back().share;
    }
    return counts;
}

} // namespace shardlab
