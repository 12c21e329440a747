#include "models/scenario/cloud_regions.h"

#include "models/scenario/fields.h"

#include <cmath>

namespace shardlab {
namespace {

constexpr std::string_view regionsText =
#include "regions.inc"
    ;

std::span<const Item> clouds()
{
    static const Item all = parseDocument(regionsText, "regions.toml");
    return all.items;
}

} // namespace

std::vector<std::string> cloudRegions()
{
    std::vector<std::string> names;
    for (const Item& cloud : clouds()) {
        for (const Item& region : cloud.items)
            names.push_back(region.key);
    }
    return names;
}

std::optional<Duration> cloudRoundTrip(std::string_view one, std::string_view other)
{
    for (const Item& cloud : clouds()) {
        for (const auto& [from, to] : {std::pair{one, other}, {other, one}}) {
            const Item* row = cloud.find(from);
            if (const Item* cell = row != nullptr ? row->find(to) : nullptr)
                return Duration{std::llround(quantityOf(*cell, SettingType::Number) * 1e6)};
        }
    }
    return std::nullopt;
}

} // namespace shardlab
