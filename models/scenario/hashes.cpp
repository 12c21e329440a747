#include "models/scenario/hashes.h"

#include <charconv>

namespace shardlab {
namespace {

template <class Number>
bool parseWhole(std::string_view text, Number& number, int base = 10)
{
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc{} && end == text.data() + text.size();
}

template <class Number>
bool parseInteger(std::string_view text, KeyCell& cell)
{
    Number number = 0;
    const bool parsed = parseWhole(text, number);
    cell.number = static_cast<std::int64_t>(number);
    return parsed;
}

/// Hyphens may stand between the bytes.
bool parseHex(std::string_view text, std::span<std::uint8_t> bytes)
{
    for (std::uint8_t& byte : bytes) {
        if (&byte != bytes.data() && text.starts_with('-'))
            text.remove_prefix(1);
        if (text.size() < 2 || !parseWhole(text.substr(0, 2), byte, 16))
            return false;
        text.remove_prefix(2);
    }
    return text.empty();
}

bool parseInto(std::string_view text, KeyCell& cell)
{
    switch (cell.type) {
    case KeyType::Int32: return parseInteger<std::int32_t>(text, cell);
    case KeyType::Int64: return parseInteger<std::int64_t>(text, cell);
    case KeyType::Uint64: return parseInteger<std::uint64_t>(text, cell);
    case KeyType::Uuid: return parseHex(text, cell.bytes);
    case KeyType::ObjectId: return parseHex(text, std::span{cell.bytes}.first(12));
    case KeyType::Text: cell.text = text; return true;
    case KeyType::Timestamp: break;
    }
    const auto time = text.empty() ? std::nullopt : parseValue(text, ValueType::Time);
    cell.number = time ? std::get<std::int64_t>(*time) : 0;
    return time.has_value();
}

} // namespace

std::optional<KeyCell> parseKeyCell(std::string_view text, KeyType type)
{
    KeyCell cell{type};
    return parseInto(text, cell) ? std::optional{cell} : std::nullopt;
}

} // namespace shardlab
