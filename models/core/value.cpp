#include "models/core/value.h"

#include <fmt/compile.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>

namespace shardlab {
namespace {

namespace chrono = std::chrono;

std::string formatTime(std::int64_t micros)
{
    const chrono::sys_time<chrono::microseconds> time{chrono::microseconds{micros}};
    const auto day = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date{day};
    const chrono::hh_mm_ss clock{time - day};
    std::string text =
        fmt::format(FMT_COMPILE("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:06}"), static_cast<int>(date.year()),
                    static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                    clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
    if (time == day)
        text.erase(text.find('T'));
    else
        text.erase(clock.subseconds().count() == 0 ? text.find('.') : text.find_last_not_of('0') + 1);
    return text;
}

/// Takes fixed-width fields off the front of a text.
struct Scanner {
    std::string_view rest;
    bool failed = false;

    bool skip(std::string_view anyOf)
    {
        const bool found = !rest.empty() && anyOf.find(rest.front()) != std::string_view::npos;
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    [[nodiscard]] bool atDigit() const { return !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; }

    int digits(int count, int most = 9999)
    {
        int number = 0;
        for (; count > 0 && atDigit(); --count, rest.remove_prefix(1))
            number = number * 10 + (rest.front() - '0');
        failed = failed || count > 0 || number > most;
        return number;
    }
};

chrono::microseconds scanClock(Scanner& in)
{
    chrono::microseconds clock = chrono::hours{in.digits(2, 23)};
    if (in.skip(":"))
        clock += chrono::minutes{in.digits(2, 59)};
    if (in.skip(":"))
        clock += chrono::seconds{in.digits(2, 60)};
    if (in.skip(".,")) {
        for (int scale = 100'000; in.atDigit(); scale /= 10)
            clock += chrono::microseconds{in.digits(1) * scale};
    }
    in.skip(" ");
    const int sign = in.rest.starts_with('-') ? -1 : 1;
    if (in.skip("+-")) {
        clock -= sign * chrono::hours{in.digits(2, 23)};
        if (in.skip(":") || in.atDigit())
            clock -= sign * chrono::minutes{in.digits(2, 59)};
    } else {
        in.skip("Zz");
    }
    return clock;
}

std::optional<Value> parseTime(std::string_view text)
{
    Scanner in{text};
    const chrono::year year{in.digits(4)};
    const chrono::month month{in.skip("-") ? static_cast<unsigned>(in.digits(2)) : 1U};
    const chrono::day day{in.skip("-") ? static_cast<unsigned>(in.digits(2)) : 1U};
    const bool wholeDate = text.size() - in.rest.size() == std::string_view("2025-01-01").size();
    const auto clock = wholeDate && in.skip("Tt ") ? scanClock(in) : chrono::microseconds{};
    const chrono::year_month_day date{year, month, day};
    if (in.failed || !in.rest.empty() || !date.ok())
        return std::nullopt;
    return (chrono::sys_days{date}.time_since_epoch() + clock).count();
}

std::optional<Value> parseWhole(std::string_view text, int base)
{
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (error != std::errc{} || end != text.data() + text.size() || number <= emptyNumber)
        return std::nullopt;
    return number;
}

std::optional<Value> parseUuid(std::string_view text)
{
    std::string digits{text};
    std::erase(digits, '-');
    if (digits.size() > 32 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
        return std::nullopt;
    digits.resize(uuidBits / 4, '0');
    return parseWhole(digits, 16);
}

std::optional<Value> parseDecimal(std::string_view text)
{
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return encodeDecimal(number);
}

} // namespace

// The bits of a positive double sort as it does. Two are rounded off, so that any two codes can be subtracted.
std::int64_t encodeDecimal(double number)
{
    const std::int64_t size = (std::bit_cast<std::int64_t>(std::abs(number)) + 2) / 4;
    return number < 0 ? -size : size;
}

double decodeDecimal(std::int64_t code)
{
    const auto size = std::bit_cast<double>(std::abs(code) * 4);
    return code < 0 ? -size : size;
}

std::string formatValue(const Value& value, ValueType type)
{
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    const std::int64_t number = std::get<std::int64_t>(value);
    if (number == emptyNumber)
        return {};
    if (type == ValueType::Time)
        return formatTime(number);
    if (type == ValueType::Decimal)
        return fmt::format("{:.15g}", decodeDecimal(number));
    if (type == ValueType::Uuid) {
        const std::string hex = fmt::format("{:015x}", number);
        return fmt::format("{}-{}-{}0-0000-000000000000", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12));
    }
    return std::to_string(number);
}

std::optional<Value> parseValue(std::string_view text, ValueType type)
{
    if (type == ValueType::Text)
        return std::string{text};
    if (text.empty())
        return emptyNumber;
    if (type == ValueType::Time)
        return parseTime(text);
    if (type == ValueType::Decimal)
        return parseDecimal(text);
    return type == ValueType::Uuid ? parseUuid(text) : parseWhole(text, 10);
}

} // namespace shardlab
