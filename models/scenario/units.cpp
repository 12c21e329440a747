#include "models/scenario/units.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace shardlab {
namespace {

struct Unit {
    SettingType type;
    std::string_view name;
    double size;
    bool alias = false;
};

constexpr double day = 86'400e9;

constexpr auto units = std::to_array<Unit>({
    {SettingType::TimeSpan, "ns", 1},
    {SettingType::TimeSpan, "us", 1e3},
    {SettingType::TimeSpan, "\u00b5s", 1e3, true}, // The micro sign and the Greek letter look alike.
    {SettingType::TimeSpan, "\u03bcs", 1e3, true},
    {SettingType::TimeSpan, "ms", 1e6},
    {SettingType::TimeSpan, "s", 1e9},
    {SettingType::TimeSpan, "min", 60e9},
    {SettingType::TimeSpan, "h", 3'600e9},
    {SettingType::TimeSpan, "d", day},
    {SettingType::TimeSpan, "w", 7 * day},
    {SettingType::TimeSpan, "mo", 30 * day},
    {SettingType::TimeSpan, "y", 365 * day},
    {SettingType::Bytes, "B", 1},
    {SettingType::Bytes, "kB", 1e3},
    {SettingType::Bytes, "KB", 1e3, true},
    {SettingType::Bytes, "KiB", 0x1p10},
    {SettingType::Bytes, "MB", 1e6},
    {SettingType::Bytes, "MiB", 0x1p20},
    {SettingType::Bytes, "GB", 1e9},
    {SettingType::Bytes, "GiB", 0x1p30},
    {SettingType::Bytes, "TB", 1e12},
    {SettingType::Bytes, "TiB", 0x1p40},
    {SettingType::Bytes, "PB", 1e15},
    {SettingType::Bytes, "PiB", 0x1p50},
    {SettingType::Rate, "B/s", 1},
    {SettingType::Rate, "kB/s", 1e3},
    {SettingType::Rate, "KB/s", 1e3, true},
    {SettingType::Rate, "KiB/s", 0x1p10},
    {SettingType::Rate, "MB/s", 1e6},
    {SettingType::Rate, "MiB/s", 0x1p20},
    {SettingType::Rate, "GB/s", 1e9},
    {SettingType::Rate, "GiB/s", 0x1p30},
    {SettingType::Rate, "TB/s", 1e12},
    {SettingType::Rate, "kbit/s", 1e3 / 8},
    {SettingType::Rate, "Mbit/s", 1e6 / 8},
    {SettingType::Rate, "Mbps", 1e6 / 8, true},
    {SettingType::Rate, "Gbit/s", 1e9 / 8},
    {SettingType::Rate, "Gbps", 1e9 / 8, true},
    {SettingType::Share, "%", 1},
    {SettingType::Integer, "", 1, true},
    {SettingType::Number, "", 1, true},
});

} // namespace

std::optional<double> parseQuantity(std::string_view text, SettingType type)
{
    std::string plain{text.substr(text.starts_with('+') ? 1 : 0)};
    std::erase(plain, '_');
    double number = 0;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
    if (error != std::errc{})
        return std::nullopt;
    std::string_view name = std::string_view{plain}.substr(end - plain.data());
    name.remove_prefix(name.starts_with(' ') ? 1 : 0);
    if (number == 0 && name.empty())
        return 0;

    for (const Unit& unit : units) {
        if (unit.type == type && unit.name == name && std::isfinite(number * unit.size))
            return type == SettingType::Share ? number / 100 : number * unit.size;
    }
    return std::nullopt;
}

std::vector<std::string_view> unitsOf(SettingType type)
{
    std::vector<std::string_view> names;
    for (const Unit& unit : units) {
        if (unit.type == type && !unit.alias)
            names.push_back(unit.name);
    }
    return names;
}

std::vector<std::string_view> spellingsOf(SettingType type)
{
    std::vector<std::string_view> names;
    for (const Unit& unit : units) {
        if (unit.type == type)
            names.push_back(unit.name);
    }
    return names;
}

} // namespace shardlab
