#include "models/data/column_type.h"

#include "models/data/cell.h"
#include "models/data/time_cell.h"

#include <fmt/core.h>

#include <utility>

namespace shardlab {
namespace {

constexpr std::size_t firstDateReading = 2;
constexpr std::bitset<5> dateReadings{0b11100};
constexpr int cellsToJudgeDates = 100;

Diagnostic problemAt(std::string_view cell, int line, const std::string& problem, std::string remedy)
{
    return {{.line = line}, quotedCell(cell) + " " + problem, std::move(remedy)};
}

/// Up to 15 digits and nothing else: the commonest cell of all, which reads the same under either mark.
std::optional<std::int64_t> readPlainDigits(std::string_view cell)
{
    if (cell.size() > 15 || (cell.front() == '0' && cell.size() > 1))
        return std::nullopt;
    std::int64_t number = 0;
    for (const char character : cell) {
        if (!isDigit(character))
            return std::nullopt;
        number = number * 10 + (character - '0');
    }
    return number;
}

std::int64_t numberIn(std::string_view cell, const ColumnFormat& format)
{
    if (format.type == ValueType::Time)
        return readTime(cell, format.order).value_or(emptyNumber);
    const auto number = readNumber(cell, format.mark);
    if (!number)
        return emptyNumber;
    return format.type == ValueType::Integer ? number->integer : encodeDecimal(number->real);
}

Diagnostic doubtOfMark(std::string_view cell, int line)
{
    return problemAt(cell, line, "could have a thousands separator or a decimal mark, and no row settles which",
                     "Say which mark starts a fraction, with --decimal-mark point or comma, or `decimal_mark` in a "
                     "scenario");
}

Diagnostic doubtOfOrder(std::string_view cell, int line, std::int64_t one, std::int64_t other, bool ofYear)
{
    return problemAt(cell, line,
                     fmt::format("could be {} or {}, and no row settles whether {} comes first",
                                 formatValue(one, ValueType::Time), formatValue(other, ValueType::Time),
                                 ofYear ? "the year" : "the day or the month"),
                     fmt::format("Say which with --dates {}, or `dates` in a scenario, or save dates as YYYY-MM-DD",
                                 ofYear ? "dmy, mdy or ymd" : "dmy or mdy"));
}

} // namespace

std::string_view nameOf(ValueType type)
{
    constexpr std::array<std::string_view, 5> names{"integer", "time", "uuid", "text", "decimal"};
    return names[static_cast<std::size_t>(type)];
}

Value ColumnFormat::read(std::string_view cell) const
{
    return type == ValueType::Text ? Value(std::string(cell)) : Value(numberIn(cell, *this));
}

ColumnTyper::ColumnTyper(const ReadOptions& options) : m_orderIsGiven(options.dates)
{
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma})
        m_possible[static_cast<std::size_t>(mark)] = options.decimalMark.value_or(mark) == mark;
    for (const DateOrder order : dateOrders)
        m_possible[firstDateReading + static_cast<std::size_t>(order)] = options.dates.value_or(order) == order;
}

std::int64_t ColumnTyper::see(std::string_view cell, int line)
{
    if (cell.empty())
        return emptyNumber;
    if (m_possible.none()) {
        seeText(cell, line);
        return emptyNumber;
    }
    if (const auto number = readRoutine(cell))
        return *number;
    if (isPlaceholder(cell))
        return emptyNumber;
    weigh(cell, line);
    chooseFormat();
    if (m_possible.none())
        seeText(cell, line);
    return numberIn(cell, m_format);
}

/// The value of a cell that fits the format and tells nothing new about it.
std::optional<std::int64_t> ColumnTyper::readRoutine(std::string_view cell)
{
    if (m_format.type == ValueType::Text)
        return std::nullopt;
    if (m_format.type == ValueType::Time) {
        const auto spelled = spellTime(cell);
        const auto time = spelled && (spelled->order || m_settled) ? spelled->under(m_format.order) : std::nullopt;
        if (time && m_firstCells < cellsToJudgeDates) {
            ++m_firstCells;
            ++m_firstDates;
        }
        return time;
    }
    const bool integers = m_format.type == ValueType::Integer;
    if (const auto plain = integers ? readPlainDigits(cell) : std::nullopt)
        return plain;
    const auto number = readNumber(cell, m_format.mark);
    if (!number || (!m_settled && cell.find_first_of(".,") != std::string_view::npos) ||
        number->tooPrecise > m_tooPrecise || (integers && !number->whole))
        return std::nullopt;
    return integers ? number->integer : encodeDecimal(number->real);
}

/// Rules out the readings that the cell does not fit, and notes where the others differ.
void ColumnTyper::weigh(std::string_view cell, int line)
{
    const bool couldBeDates = (m_possible & dateReadings).any();
    std::array<double, firstDateReading> reals{};
    for (std::size_t mark = 0; mark < firstDateReading; ++mark) {
        const auto number = m_possible[mark] ? readNumber(cell, static_cast<DecimalMark>(mark)) : std::nullopt;
        if (number) {
            reals[mark] = number->real;
            m_fractions[mark] = m_fractions[mark] || !number->whole;
            m_tooPrecise = m_tooPrecise || number->tooPrecise;
        }
        m_possible[mark] = number && !(m_fractions[mark] && m_tooPrecise);
    }
    if (m_possible[0] && m_possible[1] && reals[0] != reals[1] && !m_doubts[0][1])
        m_doubts[0][1] = doubtOfMark(cell, line);

    const auto spelled = couldBeDates ? spellTime(cell) : std::nullopt;
    std::array<std::int64_t, readingCount> times{};
    for (std::size_t reading = firstDateReading; reading < readingCount; ++reading) {
        const auto time = spelled ? spelled->under(dateOrders[reading - firstDateReading]) : std::nullopt;
        m_possible[reading] = m_possible[reading] && time;
        times[reading] = time.value_or(0);
        for (std::size_t earlier = firstDateReading; m_possible[reading] && earlier < reading; ++earlier) {
            if (m_possible[earlier] && times[earlier] != times[reading] && !m_doubts[earlier][reading])
                m_doubts[earlier][reading] =
                    doubtOfOrder(cell, line, times[earlier], times[reading], reading == readingCount - 1);
        }
    }
    if (couldBeDates && (m_possible & dateReadings).none()) {
        m_lastDateBreak = problemAt(cell, line,
                                    !looksLikeTime(cell) ? "is not a date, unlike the rest of the column"
                                    : m_orderIsGiven     ? "has its day and month in another order than was given"
                                                         : "has its day and month in another order than the rows above",
                                    "Correct it, or save dates as YYYY-MM-DD");
    }
    if (m_possible.any() && m_firstCells < cellsToJudgeDates) {
        ++m_firstCells;
        m_firstDates += spelled ? 1 : 0;
    }
}

void ColumnTyper::chooseFormat()
{
    m_settled = m_possible.count() == 1;
    std::size_t reading = 0;
    while (reading < readingCount && !m_possible[reading])
        ++reading;
    if (reading < firstDateReading)
        m_format = {m_fractions[reading] ? ValueType::Decimal : ValueType::Integer, static_cast<DecimalMark>(reading)};
    else if (reading < readingCount)
        m_format = {.type = ValueType::Time, .order = dateOrders[reading - firstDateReading]};
    else
        m_format = {};
}

void ColumnTyper::seeText(std::string_view cell, int line)
{
    if (m_firstCells < cellsToJudgeDates && !isPlaceholder(cell)) {
        ++m_firstCells;
        m_firstDates += looksLikeTime(cell) ? 1 : 0;
    }
    if (!m_damage && isRoundedNumber(cell)) {
        m_damage = problemAt(cell, line, "is a number that was rounded to scientific notation, so digits are lost",
                             "Export the column again as text");
    }
}

void ColumnTyper::checkEncoding(std::string_view cell, int line)
{
    if (!m_damage && cell.find("\ufffd") != std::string_view::npos)
        m_damage = problemAt(cell, line, "is not valid UTF-8", "Save the file as CSV in UTF-8");
}

std::optional<Diagnostic> ColumnTyper::problem() const
{
    if (m_damage)
        return m_damage;
    // A column that is nearly all dates is a damaged column of dates, and would sort wrongly as text.
    if (m_possible.none())
        return m_firstDates > 0 && 4 * m_firstDates >= 3 * m_firstCells ? m_lastDateBreak : std::nullopt;
    for (std::size_t one = 0; one < readingCount; ++one) {
        for (std::size_t other = one + 1; other < readingCount; ++other) {
            if (m_possible[one] && m_possible[other] && m_doubts[one][other])
                return m_doubts[one][other];
        }
    }
    return std::nullopt;
}

} // namespace shardlab
