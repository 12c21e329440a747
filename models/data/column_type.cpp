#include "models/data/column_type.h"

#include "models/data/cell.h"
#include "models/data/rows.h"
#include "models/data/time_cell.h"

#include <QtEndian>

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

/// One to eight digits, all at once: a loop over them would be mispredicted at its end. Negative for anything else.
inline std::int64_t readEight(const char* text, std::size_t size)
{
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    std::uint64_t digits = (qFromLittleEndian<quint64>(text) ^ (eachByte * '0')) << (64 - 8 * size);
    if (((digits | (digits + eachByte * (0x80 - 10))) & (eachByte * 0x80)) != 0)
        return -1;
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    return static_cast<std::int64_t>((digits * 10'000 + (digits >> 32)) & 0xffffffff);
}

/// Up to 15 digits and nothing else: the commonest cell of all, which reads the same under either mark. Negative for
/// anything else.
std::int64_t readPlainDigits(std::string_view cell)
{
    if (cell.empty() || cell.size() > 15 || (cell.front() == '0' && cell.size() > 1))
        return -1;
    if (cell.size() <= 8)
        return readEight(cell.data(), cell.size());
    const std::int64_t high = readEight(cell.data(), cell.size() - 8);
    const std::int64_t low = readEight(cell.data() + cell.size() - 8, 8);
    return (high | low) < 0 ? -1 : high * 100'000'000 + low;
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

void ColumnTyper::see(const RowBatch& batch, std::size_t column, std::vector<std::int64_t>& numbers)
{
    const ColumnFormat before = m_format;
    const std::size_t rows = batch.rows();
    numbers.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::string_view cell = batch.cell(row, column);
        const std::int64_t plain = m_format.type == ValueType::Integer ? readPlainDigits(cell) : -1;
        numbers[row] = plain >= 0 ? plain : see(cell, batch.lines[row]);
    }
    for (std::size_t row = 0; m_format != before && m_format.type != ValueType::Text && row < rows; ++row)
        numbers[row] = numberIn(batch.cell(row, column), m_format);
    for (std::size_t row = 0; batch.mayBeUndecodable && !m_damage && row < rows; ++row) {
        if (const std::string_view cell = batch.cell(row, column); cell.find("\ufffd") != std::string_view::npos)
            m_damage = problemAt(cell, batch.lines[row], "is not valid UTF-8", "Save the file as CSV in UTF-8");
    }
}

std::int64_t ColumnTyper::see(std::string_view cell, int line)
{
    if (cell.empty())
        return emptyNumber;
    if (m_possible.none()) {
        seeText(cell, line);
        return emptyNumber;
    }
    if (const std::int64_t number = readRoutine(cell); number != emptyNumber)
        return number;
    if (isPlaceholder(cell))
        return emptyNumber;
    weigh(cell, line);
    chooseFormat();
    if (m_possible.none())
        seeText(cell, line);
    return numberIn(cell, m_format);
}

/// The value of a cell that fits the format and tells nothing new about it; else the empty value.
std::int64_t ColumnTyper::readRoutine(std::string_view cell) const
{
    if (m_format.type == ValueType::Text)
        return emptyNumber;
    if (m_format.type == ValueType::Time) {
        const auto spelled = spellTime(cell);
        const bool routine = spelled && (spelled->order || m_settled) && m_firstCells == cellsToJudgeDates;
        return routine ? spelled->under(m_format.order).value_or(emptyNumber) : emptyNumber;
    }
    const bool integers = m_format.type == ValueType::Integer;
    const auto number = readNumber(cell, m_format.mark);
    if (!number || (!m_settled && cell.find_first_of(".,") != std::string_view::npos) ||
        (number->tooPrecise && !m_tooPrecise) || (integers && !number->whole))
        return emptyNumber;
    return integers ? number->integer : encodeDecimal(number->real);
}

/// Rules out the readings that the cell does not fit, and notes where the others differ.
void ColumnTyper::weigh(std::string_view cell, int line)
{
    const bool couldBeDates = (m_possible & dateReadings).any();
    const bool couldBeNumbers = (m_possible & ~dateReadings).any();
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
    if (couldBeNumbers && !m_possible[0] && !m_possible[1] && !looksNumeric(cell))
        m_stray = problemAt(cell, line, "is no number, so the column is read as text",
                            "If it is a mistake, correct or empty it");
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

void ColumnTyper::agree(const std::vector<ColumnTyper*>& columns)
{
    std::bitset<readingCount> shown;
    for (const ColumnTyper* column : columns) {
        if (column->m_settled)
            shown |= column->m_possible;
    }
    for (ColumnTyper* column : columns) {
        if (column->problem() && (column->m_possible & shown).count() == 1) {
            column->m_possible &= shown;
            column->chooseFormat();
        }
    }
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
