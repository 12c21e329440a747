#include "models/data/csv_reader.h"

#include "models/core/format.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace shardlab {
namespace {

using namespace std::string_view_literals;

/// The next separator or line end. The text must have one, and be padded.
const char* endOfCell(const char* at, char separator)
{
#ifdef __SSE2__
    for (;; at += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
        const auto found = static_cast<unsigned>(_mm_movemask_epi8(
            _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(separator)), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')))));
        if (found != 0)
            return at + std::countr_zero(found);
    }
#else
    while (*at != separator && *at != '\n')
        ++at;
    return at;
#endif
}

constexpr std::array<bool, 256> anyOf(std::string_view bytes)
{
    std::array<bool, 256> table{};
    for (const char byte : bytes)
        table[static_cast<unsigned char>(byte)] = true;
    return table;
}

/// Whether `trimmed` or `meaning` could change it; two look-ups spare most cells both.
bool mayNeedTidying(std::string_view cell)
{
    static constexpr auto firsts = anyOf(" \t\xc2\xefNn\\=");
    static constexpr auto lasts = anyOf(" \t\xa0\xbf");
    return firsts[static_cast<unsigned char>(cell.front())] || lasts[static_cast<unsigned char>(cell.back())];
}

std::string_view trimmed(std::string_view text)
{
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view padding : {" "sv, "\t"sv, "\u00a0"sv, "\ufeff"sv}) {
            if (text.starts_with(padding))
                text.remove_prefix(padding.size());
            if (text.ends_with(padding))
                text.remove_suffix(padding.size());
        }
    }
    return text;
}

std::string_view meaning(std::string_view cell)
{
    if (cell == "NULL"sv || cell == "null"sv || cell == R"(\N)"sv)
        return {};
    // ="007" is how exports keep a spreadsheet from dropping zeros.
    return cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"') ? cell.substr(2, cell.size() - 3) : cell;
}

} // namespace

CsvReader::CsvReader(LineReader& lines, char separator, int firstLine) : m_lines(lines), m_separator(separator)
{
    while (m_lines.line() + 1 < firstLine && m_lines.next()) {
    }
    m_rewritten.reserve(m_lines.buffered().size() + LineReader::padding);
}

bool CsvReader::next(Record& record)
{
    std::vector<std::string_view> cells;
    while ((record.line = scan(cells)) == 0) {
        if (!readMore())
            return false;
    }
    record.cells.assign(cells.begin(), cells.end());
    return true;
}

bool CsvReader::readMore()
{
    const std::size_t unfinished = m_lines.buffered().size();
    const bool more = unfinished <= maxRowBytes && m_lines.readMore();
    if (!more && unfinished > 0)
        failUnclosed();
    m_rewritten.clear();
    m_rewritten.reserve(m_lines.buffered().size() + LineReader::padding);
    return more;
}

void CsvReader::failUnclosed() const
{
    m_lines.fail(m_lines.line() + 1,
                 "a quote opens in this row and is not closed" +
                     (m_lines.buffered().size() > maxRowBytes ? " within " + formatBytes({maxRowBytes}) : ""),
                 "Close it, and write a quote inside a quoted cell twice");
}

inline const char* CsvReader::pastSpaces(const char* at) const
{
    while ((*at == ' ' || *at == '\t') && *at != m_separator)
        ++at;
    return at;
}

std::string_view CsvReader::undoubled(std::string_view text)
{
    const std::size_t start = m_rewritten.size();
    for (std::size_t pair = 0; (pair = text.find("\"\"")) != std::string_view::npos; text.remove_prefix(pair + 2))
        m_rewritten.append(text.substr(0, pair + 1));
    m_rewritten.append(text);
    return std::string_view(m_rewritten).substr(start);
}

/// From an opening quote to the end of its cell. False if that is not in memory.
bool CsvReader::scanQuoted(Cursor& cursor, std::string_view& cell)
{
    const char* start = cursor.at + 1;
    bool doubled = false;
    for (const char* at = start;; ++at) {
        at = endOfCell(at, '"');
        if (*at == '\n') {
            ++cursor.breaks;
            if (at + 1 == cursor.end)
                return false;
        } else if (at[1] == '"') {
            doubled = true;
            ++at;
        } else if (cursor.at = pastSpaces(at + 1); *cursor.at == m_separator || *cursor.at == '\n') {
            cell = doubled ? undoubled({start, at}) : std::string_view(start, at);
            return true;
        } else if (cursor.breaks > 0) {
            // A stray quote (12" ruler) is harmless within a line. Past a line break it is the sign of a quote that
            // was never closed, and is swallowing rows.
            failUnclosed();
        }
    }
}

int CsvReader::scan(std::vector<std::string_view>& cells)
{
    const std::size_t before = cells.size();
    for (std::string_view text; !(text = m_lines.buffered()).empty(); cells.resize(before)) {
        Cursor cursor{text.data(), text.data() + text.size()};
        bool blank = true;
        do {
            std::string_view cell;
            cursor.at = pastSpaces(cursor.at);
            if (*cursor.at != '"') {
                cell = {cursor.at, endOfCell(cursor.at, m_separator)};
                cursor.at += cell.size();
            } else if (!scanQuoted(cursor, cell)) {
                cells.resize(before);
                return 0;
            }
            const bool untidy = !cell.empty() && mayNeedTidying(cell);
            cell = untidy ? trimmed(cell) : cell;
            blank = blank && cell.empty();
            cell = untidy ? meaning(cell) : cell;
            cells.emplace_back(cell.data(), cell.size());
        } while (*cursor.at++ != '\n');

        const int line = m_lines.line() + 1;
        if (cells.size() - before > maxColumns) {
            m_lines.fail(line, "the row has more fields than the limit of " + counted(maxColumns, "column"),
                         "Export only the columns that could be part of a key");
        }
        m_lines.take(cursor.at - text.data(), cursor.breaks + 1);
        if (!blank)
            return line;
    }
    return 0;
}

} // namespace shardlab
