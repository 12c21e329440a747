#include "models/data/layout.h"

#include "models/core/diagnostic.h"
#include "models/data/cell.h"
#include "models/data/csv_reader.h"

#include <algorithm>
#include <locale>
#include <map>
#include <optional>
#include <span>
#include <tuple>

namespace shardlab {
namespace {

constexpr std::size_t recordsToJudge = 100;
constexpr std::size_t maxTitleLines = 20;

bool isFigure(const std::string& cell)
{
    return looksNumeric(cell) || looksLikeTime(cell);
}

/// The start of the file, as one separator splits it.
struct Trial {
    char separator = ',';
    std::vector<Record> records;
    std::optional<Diagnostic> damage; ///< What cut the trial short.
    std::size_t usualCells = 1;
    std::size_t header = 0;

    /// The separator that gives the most rows of one width wins; then the one that lays bare the most figures.
    [[nodiscard]] auto merit() const
    {
        std::size_t regular = 0;
        std::size_t figures = 0;
        for (std::size_t index = header; index < records.size(); ++index) {
            regular += records[index].cells.size() == usualCells || index == header ? 1 : 0;
            figures += std::ranges::count_if(records[index].cells, isFigure);
        }
        const bool splits =
            usualCells > 1 && records[header].cells.size() > 1 && 2 * regular >= records.size() - header;
        return splits ? std::tuple{regular, figures, usualCells} : std::tuple<std::size_t, std::size_t, std::size_t>{};
    }
};

/// The commonest measure above 1, since titles measure 1; or else 1.
template <class Measure>
std::size_t usual(const std::vector<Record>& records, Measure measure)
{
    std::map<std::size_t, int> counts;
    std::size_t best = 1;
    for (const Record& record : records) {
        const std::size_t size = measure(record);
        if (size > 1 && ++counts[size] > counts[best])
            best = size;
    }
    return best;
}

/// The widest record above the first full row of data. Titles are narrower, or set off by a blank line.
std::size_t findHeader(const std::vector<Record>& records, std::size_t usualCells)
{
    const std::size_t usualExtent = usual(records, [](const Record& record) { return record.extent(); });
    const auto width = [&](std::size_t index) { return std::min(records[index].extent(), usualCells); };
    const auto followsGap = [&](std::size_t index) { return records[index].line > records[index - 1].line + 1; };
    std::size_t header = 0;
    for (std::size_t index = 0; index < std::min(records.size(), maxTitleLines + 1); ++index) {
        if (width(index) >= usualExtent && std::ranges::any_of(records[index].cells, isFigure)) {
            if (index >= 2 && followsGap(index - 1) && !followsGap(index) && width(index - 1) >= width(header))
                return index - 1;
            return width(header) == 1 && usualExtent > 1 && index > 1 ? index : header;
        }
        if (width(index) > width(header))
            header = index;
    }
    return header;
}

Trial tryOut(const std::filesystem::path& file, char separator, int firstLine)
{
    Trial trial{.separator = separator};
    LineReader lines(file);
    CsvReader reader(lines, separator, firstLine);
    try {
        for (Record record; trial.records.size() < recordsToJudge && reader.next(record);)
            trial.records.push_back(record);
    } catch (const InputError& error) {
        // The wrong separator misplaces quotes. If this is the right one, reading the rows meets the damage again.
        trial.damage = error.diagnostics().front();
    }
    trial.usualCells = usual(trial.records, [](const Record& record) { return record.cells.size(); });
    trial.header = findHeader(trial.records, trial.usualCells);
    return trial;
}

/// Excel's "sep=;" on the first line.
std::optional<char> declaredSeparator(const std::filesystem::path& file)
{
    LineReader lines(file);
    std::string_view line = lines.next().value_or("");
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    return line.starts_with("sep=") && line[4] != '\n' ? std::optional{line[4]} : std::nullopt;
}

Trial bestTrial(const std::filesystem::path& file)
{
    if (const auto separator = declaredSeparator(file))
        return tryOut(file, *separator, 2);
    Trial best = tryOut(file, ',', 1);
    for (const char separator : {'\t', ';', '|'}) {
        Trial trial = tryOut(file, separator, 1);
        if (trial.merit() > best.merit())
            best = std::move(trial);
    }
    return best;
}

/// Whether the top cell of a column is like those below it: above 0 if so, below 0 if it is more like their name.
int likeness(std::span<const Record> records, std::size_t column)
{
    const std::string& top = records.front().cells[column];
    std::size_t filled = 0;
    std::size_t figures = 0;
    std::size_t asLong = 0;
    bool recurs = false;
    for (const Record& record : records.subspan(1)) {
        if (column >= record.cells.size() || record.cells[column].empty() || record.cells == records.front().cells)
            continue;
        const std::string& cell = record.cells[column];
        ++filled;
        figures += isFigure(cell) ? 1 : 0;
        asLong += cell.size() == top.size() ? 1 : 0;
        recurs = recurs || cell == top;
    }
    if (top.empty() || isPlaceholder(top))
        return 0;
    if (isFigure(top))
        return 1;
    // Such as a UUID, or C536379 among invoice numbers.
    const auto digits = std::ranges::count_if(top, isDigit);
    if (recurs || (digits >= 4 && (asLong == filled || (2 * digits > std::ssize(top) && 2 * figures >= filled))))
        return 1;
    return filled > 0 && 10 * figures >= 9 * filled ? -1 : 0;
}

/// One name over a column of figures outweighs any number of years among the names.
bool startsWithHeader(std::span<const Record> records)
{
    bool likeRows = false;
    for (std::size_t column = 0; column < records.front().cells.size(); ++column) {
        const int like = likeness(records, column);
        if (like < 0)
            return true;
        likeRows = likeRows || like > 0;
    }
    return !likeRows;
}

/// Words over several columns of figures, in the first row under the header, are more names or units.
void refuseSecondHeader(const std::filesystem::path& file, std::span<const Record> rows)
{
    if (rows.size() < 5 || std::ranges::any_of(rows.front().cells, isFigure))
        return;
    int names = 0;
    for (std::size_t column = 0; column < rows.front().cells.size(); ++column) {
        const std::string& cell = rows.front().cells[column];
        names +=
            !cell.empty() && std::isalpha(cell.front(), std::locale::classic()) && likeness(rows, column) < 0 ? 1 : 0;
    }
    if (names > 1) {
        throw InputError({file.string(), rows.front().line},
                         "this row holds words above columns of figures, like a second header or units",
                         "Leave one row of names above the data");
    }
}

} // namespace

FileLayout detectLayout(const std::filesystem::path& file, std::optional<bool> hasHeader)
{
    const Trial trial = bestTrial(file);
    if (trial.records.empty()) {
        throw InputError({trial.damage.value_or(
            Diagnostic{{.file = file.string()}, "the data file is empty", "It needs at least one row"})});
    }
    std::span<const Record> table = std::span(trial.records).subspan(trial.header);
    if (hasHeader ? *hasHeader : startsWithHeader(table)) {
        refuseSecondHeader(file, table.subspan(1));
        return {trial.separator, table.front().line, true, std::max<std::size_t>(table.front().extent(), 1),
                trial.usualCells};
    }
    // Rows that end in empty cells were passed over as narrower than a header.
    std::size_t first = trial.header;
    while (first > 0 && trial.records[first - 1].cells.size() == trial.usualCells &&
           trial.records[first - 1].extent() > 1 && trial.records[first - 1].line + 1 == trial.records[first].line)
        --first;
    return {trial.separator, trial.records[first].line, false, trial.usualCells, trial.usualCells};
}

} // namespace shardlab
