#include "models/data/time_cell.h"

#include "models/data/cell.h"

#include <algorithm>
#include <chrono>
#include <span>

namespace shardlab {
namespace {

using Part = SpelledTime::Part;
using namespace std::string_view_literals;

constexpr std::int64_t second = 1'000'000;
constexpr std::int64_t minute = 60 * second;
constexpr std::int64_t hour = 60 * minute;

constexpr std::array monthNames{"january"sv, "february"sv, "march"sv,     "april"sv,   "may"sv,      "june"sv,
                                "july"sv,    "august"sv,   "september"sv, "october"sv, "november"sv, "december"sv};
constexpr std::array dayNames{"monday"sv, "tuesday"sv,  "wednesday"sv, "thursday"sv,
                              "friday"sv, "saturday"sv, "sunday"sv};

constexpr char lowered(char character)
{
    return static_cast<char>(character | 0x20);
}

constexpr bool isLetter(char character)
{
    return lowered(character) >= 'a' && lowered(character) <= 'z';
}

/// Takes things off the front of a text.
struct Scanner {
    const char* at;
    const char* end;

    [[nodiscard]] char peek() const { return at < end ? *at : '\0'; }

    bool skip(char character)
    {
        const bool found = peek() == character;
        at += found ? 1 : 0;
        return found;
    }

    /// The word is in lower case, and matches either.
    bool skipWord(std::string_view word)
    {
        const bool found = end - at >= std::ssize(word) &&
                           std::ranges::equal(word, std::string_view(at, word.size()), {}, {}, lowered);
        at += found ? word.size() : 0;
        return found;
    }

    Part digits(int most)
    {
        Part part;
        for (; part.digits < most && isDigit(peek()); ++part.digits)
            part.number = part.number * 10 + (*at++ - '0');
        return part;
    }

    /// The number, from 1, of the name that the next letters spell or start; 0 and nothing taken if there is none.
    int name(std::span<const std::string_view> names)
    {
        const std::string_view word(at, std::find_if_not(at, end, isLetter));
        for (std::size_t index = 0; word.size() >= 3 && index < names.size(); ++index) {
            if (word.size() <= names[index].size() && skipWord(names[index].substr(0, word.size())))
                return static_cast<int>(index) + 1;
        }
        return 0;
    }

    bool dayOrMonth(Part& part)
    {
        part = digits(4);
        if (!isLetter(peek()))
            return part.digits > 0;
        if (part.digits > 0)
            return skipWord("st") || skipWord("nd") || skipWord("rd") || skipWord("th");
        part.number = name(monthNames);
        return part.number > 0;
    }

    /// Between two parts of a date: '-', '/', '.' or ' '; else 0.
    char mark()
    {
        const char found = peek();
        if (found == '-' || found == '/' || found == '.' || found == ',')
            ++at;
        const bool spaced = found != '-' && found != '/' && skip(' ');
        return found == '-' || found == '/' || found == '.' ? found : spaced ? ' ' : '\0';
    }
};

bool scanDate(Scanner& in, SpelledTime& time)
{
    if (isLetter(in.peek()) && in.name(dayNames) > 0) {
        in.skip(',');
        in.skip(' ');
    }
    auto& [first, middle, last] = time.parts;
    const char mark = in.dayOrMonth(first) ? in.mark() : '\0';
    if (mark == '\0' || !in.dayOrMonth(middle) || middle.digits > 2 || in.mark() == '\0')
        return false;
    last = in.digits(4);
    const bool named = first.digits == 0 || middle.digits == 0;
    // 1 2 2025 is three numbers, and 1.2.10 is a version.
    const bool version =
        mark == '.' && last.digits < 4 && first.digits < 4 && std::min(first.digits, middle.digits) == 1;
    if (last.digits == 0 || (!named && (mark == ' ' || version)))
        return false;
    if (first.digits == 4)
        time.order = DateOrder::YearFirst;
    else if (first.digits == 0)
        time.order = DateOrder::MonthFirst;
    else if (named || mark == '.')
        time.order = DateOrder::DayFirst;
    return true;
}

/// Two digits, up to a limit, added to the clock in a unit.
bool scanSixty(Scanner& in, int most, std::int64_t unit, std::int64_t& clock)
{
    const Part part = in.digits(2);
    clock += part.number * unit;
    return part.digits == 2 && part.number <= most;
}

bool scanZone(Scanner& in, std::int64_t& clock)
{
    in.skip(' ');
    if (!in.skipWord("z") && !in.skipWord("utc"))
        in.skipWord("gmt");
    const int sign = in.skip('+') ? -1 : in.skip('-') ? 1 : 0;
    return sign == 0 || (scanSixty(in, 23, sign * hour, clock) &&
                         (!(in.skip(':') || isDigit(in.peek())) || scanSixty(in, 59, sign * minute, clock)));
}

bool scanClock(Scanner& in, std::int64_t& clock)
{
    const bool iso = in.skip('T') || in.skip('t');
    if (!iso && !in.skip(':')) {
        in.skip(',');
        if (in.peek() != ' ')
            return false;
        while (in.skip(' ')) {
        }
    }
    auto [hours, digits] = in.digits(2);
    if (digits == 0 || hours > 23 || (in.skip(':') ? !scanSixty(in, 59, minute, clock) : !iso))
        return false;
    if (in.skip(':') && !scanSixty(in, 60, second, clock))
        return false;
    if (in.skip('.') || in.skip(',')) {
        for (std::int64_t scale = second / 10; isDigit(in.peek()); scale /= 10)
            clock += (*in.at++ - '0') * scale;
    }
    if (in.at != in.end) {
        // Newer systems put a narrow no-break space before AM.
        if (!in.skip(' ') && std::string_view(in.at, in.end).starts_with("\u202f"))
            in.at += "\u202f"sv.size();
        if (const bool afternoon = in.skipWord("pm"); afternoon || in.skipWord("am"))
            hours = hours % 12 + (afternoon ? 12 : 0);
    }
    clock += hours * hour;
    return in.at == in.end || (scanZone(in, clock) && in.at == in.end);
}

} // namespace

std::optional<std::int64_t> SpelledTime::under(DateOrder assumed) const
{
    namespace chrono = std::chrono;
    const DateOrder used = order.value_or(assumed);
    const Part& year = parts[used == DateOrder::YearFirst ? 0 : 2];
    const Part& month = parts[used == DateOrder::MonthFirst ? 0 : 1];
    const Part& day = parts[used == DateOrder::DayFirst ? 0 : used == DateOrder::MonthFirst ? 1 : 2];
    if ((year.digits != 2 && year.digits != 4) || day.digits == 0 || day.digits > 2 || month.digits > 2)
        return std::nullopt;
    // Two-digit years are 1969 to 2068, as in POSIX.
    const int century = year.digits == 4 ? 0 : year.number < 69 ? 2000 : 1900;
    const chrono::year_month_day date = chrono::year(century + year.number) / month.number / day.number;
    if (!date.ok())
        return std::nullopt;
    return chrono::sys_days(date).time_since_epoch().count() * 24 * hour + clock;
}

std::optional<SpelledTime> spellTime(std::string_view cell)
{
    Scanner in{cell.data(), cell.data() + cell.size()};
    SpelledTime time;
    if (!scanDate(in, time) || (in.at != in.end && !scanClock(in, time.clock)))
        return std::nullopt;
    return time;
}

std::optional<std::int64_t> readTime(std::string_view cell, DateOrder order)
{
    const auto time = spellTime(cell);
    return time ? time->under(order) : std::nullopt;
}

bool looksLikeTime(std::string_view cell)
{
    const auto time = spellTime(cell);
    return time && std::ranges::any_of(dateOrders, [&](DateOrder order) { return time->under(order).has_value(); });
}

} // namespace shardlab
