#include "models/data/cell.h"

#include "models/core/value.h"
#include "models/data/scatter.h"

#include <QString>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace shardlab {
namespace {

using namespace std::string_view_literals;

constexpr int decimalDigits = 15;

/// Takes digits off the front of a text, and adds them to a number. Past 19 digits the number means nothing.
struct Digits {
    std::string_view rest;
    std::uint64_t number = 0;
    int count = 0;

    int take()
    {
        std::size_t taken = 0;
        for (; taken < rest.size() && isDigit(rest[taken]); ++taken)
            number = number * 10 + static_cast<unsigned>(rest[taken] - '0');
        rest.remove_prefix(taken);
        count += static_cast<int>(taken);
        return static_cast<int>(taken);
    }

    bool skip(std::string_view text)
    {
        const bool found = rest.starts_with(text);
        rest.remove_prefix(found ? text.size() : 0);
        return found;
    }

    bool skipAny(std::string_view characters)
    {
        return !rest.empty() && characters.find(rest.front()) != std::string_view::npos && skip(rest.substr(0, 1));
    }
};

/// The groups of thousands after the first, all with one separator. False if they are misshapen.
bool takeGroups(Digits& in, DecimalMark mark)
{
    const std::string_view other = mark == DecimalMark::Point ? ","sv : "."sv;
    for (const std::string_view separator : {other, " "sv, "'"sv, "\u00a0"sv, "\u202f"sv, "\u2009"sv, "\u2019"sv}) {
        int groups = 0;
        for (; in.skip(separator); ++groups) {
            if (in.take() != 3)
                return false;
        }
        // Four groups with dots are an IP address.
        if (groups > 0)
            return separator != "." || groups < 3 || !in.rest.empty();
    }
    return true;
}

double powerOfTen(int exponent)
{
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    return exponent < std::ssize(powers) ? powers[exponent] : std::pow(10.0, exponent);
}

/// The digits after the mark, less trailing zeros and those that no double holds. Returns how many it added.
std::optional<int> takeFraction(Digits& in)
{
    const std::size_t length = std::ranges::find_if_not(in.rest, isDigit) - in.rest.begin();
    if (length == 0)
        return std::nullopt;
    const std::string_view after = in.rest.substr(length);
    const std::size_t leadingZeros = in.number == 0 ? std::min(in.rest.find_first_not_of('0'), length) : 0;
    in.rest = in.rest.substr(0, std::min<std::size_t>(length, leadingZeros + std::max(19 - in.count, 1)));
    while (in.rest.ends_with('0'))
        in.rest.remove_suffix(1);
    const int places = in.take();
    in.rest = after;
    return places;
}

/// It must end the text. A positive one may not reach past the digits that were written, or some have been lost.
bool takeExponent(Digits& in, int& places, int writtenPlaces)
{
    Digits exponent{in.rest};
    const bool negative = exponent.skipAny("eE") && exponent.rest.starts_with('-');
    if (exponent.rest == in.rest || !exponent.skipAny("+-") || exponent.take() == 0 || exponent.count > 2 ||
        !exponent.rest.empty())
        return false;
    const auto shift = static_cast<int>(exponent.number);
    if (!negative && (shift > writtenPlaces || shift >= decimalDigits))
        return false;
    for (places += negative ? shift : -shift; places < 0; ++places)
        in.number *= 10;
    return true;
}

} // namespace

std::optional<CellNumber> readNumber(std::string_view cell, DecimalMark mark)
{
    const bool negative = cell.starts_with('-');
    Digits in{cell.substr(negative ? 1 : 0)};
    const bool startsWithZero = in.rest.starts_with('0');
    const char point = mark == DecimalMark::Point ? '.' : ',';
    const int first = in.take();
    if (first == 0 ? !in.rest.starts_with(point) : startsWithZero && first > 1)
        return std::nullopt;
    if (!in.rest.empty() && in.rest.front() != point && first <= 3 && !startsWithZero && !takeGroups(in, mark))
        return std::nullopt;
    const int wholeDigits = in.count;
    const std::size_t beforeFraction = in.rest.size();
    std::optional<int> places = 0;
    if (in.rest.starts_with(point)) {
        in.rest.remove_prefix(1);
        places = takeFraction(in);
    }
    if (!places || wholeDigits + std::min(*places, 1) > 19 ||
        (!in.rest.empty() &&
         (wholeDigits > 1 || !takeExponent(in, *places, static_cast<int>(beforeFraction - in.rest.size()) - 1))))
        return std::nullopt;
    constexpr auto largest = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    if (*places == 0 && in.number > largest - (negative ? 1 : 0))
        return std::nullopt;
    const double size =
        *places == 0 ? static_cast<double>(in.number) : static_cast<double>(in.number) / powerOfTen(*places);
    const auto integer = *places == 0 ? static_cast<std::int64_t>(in.number) : 0;
    return CellNumber{*places == 0, wholeDigits >= 10 && in.count > decimalDigits, negative ? -integer : integer,
                      negative ? -size : size};
}

std::optional<std::int64_t> readWhole(std::string_view cell)
{
    const auto number = readNumber(cell, DecimalMark::Point);
    return number && number->whole ? std::optional{number->integer} : std::nullopt;
}

bool looksNumeric(std::string_view cell)
{
    Digits in{cell};
    in.skipAny("-+");
    return in.take() > 0 && (!in.skipAny(".,") || in.take() > 0) &&
           (!in.skipAny("eE") || (in.skipAny("-+") && in.take() > 0)) && in.rest.empty();
}

bool isRoundedNumber(std::string_view cell)
{
    const std::size_t size = cell.size();
    return size >= 4 && (cell[size - 2] == '+' || cell[size - 3] == '+') && looksNumeric(cell);
}

bool isPlaceholder(std::string_view cell)
{
    static constexpr auto placeholders = std::to_array<std::string_view>(
        {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "None", "<NA>", "(null)", "-", "—", "0000-00-00",
         "0000-00-00 00:00:00", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!"});
    return std::ranges::find(placeholders, cell) != placeholders.end();
}

std::string quotedCell(std::string_view cell)
{
    constexpr qsizetype longest = 40;
    const QString text = QString::fromUtf8(QByteArrayView(cell)).simplified();
    return fmt::format("\"{}{}\"", text.left(longest).toStdString(), text.size() > longest ? "…" : "");
}

std::string abridged(std::string_view cell)
{
    if (cell.size() <= longestUnabridged)
        return std::string(cell);
    std::size_t length = longestUnabridged - 20;
    while (length > 0 && (cell[length] & 0xc0) == 0x80)
        --length;
    return fmt::format("{}…{:016x}", cell.substr(0, length), scattered(cell));
}

} // namespace shardlab
