#pragma once

#include "sim/metrics/finding.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <optional>
#include <span>

/// What the JSON of several commands shares. It is heavy, so only the files that write JSON include it.
namespace shardlab::text {

using Json = nlohmann::ordered_json;

inline Json orNull(const std::optional<double>& value)
{
    return value ? Json(*value) : Json();
}

inline Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

/// A whole number wherever one can hold it, for readers that tell 1000 from 1000.0.
inline Json wholeBytes(double bytes)
{
    return std::abs(bytes) < 9e18 ? Json(std::llround(bytes)) : Json(bytes);
}

template <class Items, class Convert>
Json listOf(const Items& items, Convert convert)
{
    Json::array_t list;
    list.reserve(items.size());
    for (const auto& item : items)
        list.push_back(convert(item));
    return list;
}

/// Lines of TOML, for a design's section.
[[nodiscard]] Json settingsJson(std::span<const DesignSetting> settings);

/// Text that is not UTF-8 gets replacement characters.
[[nodiscard]] std::string asLine(const Json& json);

} // namespace shardlab::text
