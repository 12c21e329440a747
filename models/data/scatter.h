#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace shardlab {

/// Bits that look random. No two numbers give the same.
[[nodiscard]] inline std::uint64_t scattered(std::uint64_t number)
{
    return XXH3_64bits(&number, sizeof number);
}

[[nodiscard]] inline std::uint64_t scattered(std::string_view text)
{
    return XXH3_64bits(text.data(), text.size());
}

} // namespace shardlab
