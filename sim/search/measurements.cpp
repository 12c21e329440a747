#include "sim/search/measurements.h"

#include "models/core/format.h"
#include "models/data/cell.h"
#include "models/data/column_type.h"
#include "models/data/table_reader.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <map>

namespace shardlab {
namespace {

enum class Reads : std::uint8_t { Rate, Utilization, Latency };

struct Meaning {
    Reads what = Reads::Rate;
    std::optional<QueryId> query;
    std::string unit; ///< Of cells that give none.
};

/// In lower case, with one space for each run of punctuation: "Order_by_id Latency (ms)" is "order by id latency ms".
std::string wordsOf(std::string_view heading)
{
    std::string words;
    for (const char letter : heading) {
        const bool part = std::isalnum(letter, std::locale::classic()) || static_cast<unsigned char>(letter) > 127;
        if ((!part && !words.ends_with(' ') && !words.empty()))
            words += ' ';
        if (part || letter == '%')
            words += std::tolower(letter, std::locale::classic());
    }
    return words.ends_with(' ') ? words.substr(0, words.size() - 1) : words;
}

/// Every heading that means something.
std::map<std::string, Meaning> vocabularyOf(const Scenario& scenario)
{
    std::map<std::string, Meaning> meanings;
    const auto addLatency = [&](const std::string& lead, std::optional<QueryId> query) {
        for (const std::string name : {"latency", "mean latency"}) {
            meanings.try_emplace(lead + name, Meaning{Reads::Latency, query, "ms"});
            for (const char* unit : {"us", "\u00b5s", "ms", "s"})
                meanings.try_emplace(lead + name + ' ' + unit, Meaning{Reads::Latency, query, unit});
        }
    };
    for (const char* suffix : {"", " rate", " qps", " per second", " s"}) {
        for (std::size_t index = 0; index < scenario.queries.size(); ++index)
            meanings.try_emplace(wordsOf(scenario.queries[index].name) + suffix,
                                 Meaning{Reads::Rate, idAt<QueryId>(index)});
    }
    for (std::size_t index = 0; index < scenario.queries.size(); ++index)
        addLatency(wordsOf(scenario.queries[index].name) + ' ', idAt<QueryId>(index));
    addLatency("", std::nullopt);
    for (const std::string name : {"utilization", "utilisation", "cpu"}) {
        for (const std::string_view unit : {"", " %", " percent", " pct"})
            meanings.try_emplace(name + std::string{unit}, Meaning{Reads::Utilization, {}, unit.empty() ? "" : "%"});
    }
    return meanings;
}

/// A cell's number and its unit.
std::pair<std::string_view, std::string_view> split(std::string_view cell)
{
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    return {cell.substr(0, end), cell.substr(std::min(cell.find_first_not_of(' ', end), cell.size()))};
}

struct KeptRow {
    int line = 0;
    std::map<std::size_t, std::string> cells; ///< By column; only those whose headings mean something.
};

std::string_view cellOf(const KeptRow& record, std::size_t column)
{
    const auto cell = record.cells.find(column);
    return cell != record.cells.end() && !isPlaceholder(cell->second) ? std::string_view{cell->second} : "";
}

class MeasurementReader {
public:
    MeasurementReader(const std::filesystem::path& file, const Scenario& scenario)
        : m_file(file.string()), m_scenario(scenario), m_vocabulary(vocabularyOf(scenario)), m_reader(file)
    {
        // An export may have thousands of other columns.
        std::vector<std::size_t> known;
        std::size_t judged = 0;
        for (RowBatch batch; m_reader.next(batch);) {
            for (; judged < batch.columns; ++judged) {
                if (m_vocabulary.contains(wordsOf(m_reader.header().cells[judged])))
                    known.push_back(judged);
            }
            keep(batch, known);
        }
        if (m_records.empty())
            m_reader.failEmpty();
    }

    Measurements read()
    {
        const std::vector<std::pair<std::size_t, Meaning>> columns = matchHeadings();
        Measurements result;
        for (const auto& [column, meaning] : columns) {
            if (meaning.what == Reads::Rate)
                result.queries.push_back(*meaning.query);
        }
        checkHeadings(columns, result.queries.size());
        findFormats(columns);
        for (const KeptRow& record : m_records)
            result.rows.push_back({record.line,
                                   std::vector<double>(result.queries.size()),
                                   {},
                                   std::vector<std::optional<double>>(result.queries.size() + 1)});
        for (const auto& [column, meaning] : columns)
            fill(result, column, meaning);
        const auto incomplete = [](const MeasuredRow& row) {
            return std::ranges::any_of(row.rates, [](double rate) { return std::isnan(rate); }) || !row.utilization;
        };
        if (const std::size_t dropped = std::erase_if(result.rows, incomplete); dropped > 0)
            m_notes.push_back(
                fmt::format("Left out for want of a rate or a utilization: {}.", counted(dropped, "row")));
        if (result.rows.empty())
            fail(0, "has no row with every rate and a utilization",
                 "Fill in the empty cells, with 0 where nothing ran");
        result.notes = std::move(m_notes);
        return result;
    }

private:
    [[noreturn]] void fail(int line, std::string problem, std::string remedy, std::string column = {}) const
    {
        throw InputError({m_file, line, std::move(column)}, std::move(problem), std::move(remedy));
    }

    void keep(const RowBatch& batch, std::span<const std::size_t> columns)
    {
        if (m_records.size() + batch.rows() > maxMeasuredRows)
            fail(0, "has more than " + counted(maxMeasuredRows, "row"), "Average it over longer periods");
        if (columns.size() > 3 * maxMeasuredQueries)
            refuseQueries();
        for (std::size_t row = 0; row < batch.rows(); ++row) {
            KeptRow& kept = m_records.emplace_back(KeptRow{batch.lines[row]});
            for (const std::size_t column : columns)
                kept.cells.emplace(column, abridged(batch.cell(row, column)));
        }
    }

    [[noreturn]] void refuseQueries() const
    {
        fail(m_reader.header().line, fmt::format("has columns for more than {} queries", maxMeasuredQueries),
             "Keep the busiest");
    }

    std::vector<std::pair<std::size_t, Meaning>> matchHeadings()
    {
        const Record& header = m_reader.header();
        std::vector<std::pair<std::size_t, Meaning>> columns;
        std::vector<std::string> unused;
        for (std::size_t index = 0; index < header.cells.size(); ++index) {
            const auto found = m_vocabulary.find(wordsOf(header.cells[index]));
            if (found == m_vocabulary.end()) {
                unused.push_back(header.cells[index]);
                continue;
            }
            for (const auto& [earlier, meaning] : columns) {
                if (meaning.what == found->second.what && meaning.query == found->second.query)
                    fail(header.line,
                         fmt::format("{} and {} measure the same", quote(header.cells[earlier]),
                                     quote(header.cells[index])),
                         "Remove one of them");
            }
            columns.emplace_back(index, found->second);
        }
        if (!unused.empty())
            m_notes.push_back(fmt::format("Columns that were not used: {}.", showSome(unused)));
        return columns;
    }

    void checkHeadings(const std::vector<std::pair<std::size_t, Meaning>>& columns, std::size_t queries) const
    {
        const int line = m_reader.header().line;
        if (queries == 0)
            fail(line, "no column is named after a query",
                 "Give requests a second under " + showSome(namesOf(m_scenario.queries, &Query::name)));
        if (queries > maxMeasuredQueries)
            refuseQueries();
        if (std::ranges::none_of(columns, [](const auto& column) { return column.second.what == Reads::Utilization; }))
            fail(line, "has no column named \"utilization\"", "Add the nodes' mean busy share, such as 45%");
    }

    /// Which columns have a decimal comma, as their numbers show once the units are off.
    void findFormats(const std::vector<std::pair<std::size_t, Meaning>>& columns)
    {
        std::vector<ColumnTyper*> typers;
        std::vector<std::optional<Diagnostic>> doubted;
        for (const auto& [column, meaning] : columns) {
            RowBatch batch{1};
            for (const KeptRow& record : m_records) {
                const std::string_view digits = split(cellOf(record, column)).first;
                if (readNumber(digits, DecimalMark::Point) || readNumber(digits, DecimalMark::Comma)) {
                    batch.cells.push_back(digits);
                    batch.lines.push_back(record.line);
                }
            }
            std::vector<std::int64_t> values;
            typers.emplace_back(&m_typers.try_emplace(column, m_reader.options()).first->second)->see(batch, 0, values);
            doubted.push_back(typers.back()->problem());
        }
        ColumnTyper::agree(typers);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            // Semicolons come from where a point groups thousands, and a pasted 26.2% stays as it is even there.
            const bool mayBeThousands = m_reader.separator() == ';' && columns[index].second.what == Reads::Rate &&
                                        typers[index]->format().mark == DecimalMark::Point;
            if (doubted[index] && (typers[index]->problem() || mayBeThousands)) {
                doubted[index]->remedy = "Write thousands without a separator, or a fraction with two digits";
                throw InputError({*m_reader.located(columns[index].first, doubted[index])});
            }
        }
    }

    /// Nothing for an empty cell.
    [[nodiscard]] std::vector<std::optional<double>> numbersIn(std::size_t column) const
    {
        const ColumnTyper& typer = m_typers.at(column);
        std::vector<std::optional<double>> numbers;
        for (const KeptRow& record : m_records) {
            const auto number = readNumber(split(cellOf(record, column)).first, typer.format().mark);
            numbers.push_back(number
                                  ? std::optional{number->whole ? static_cast<double>(number->integer) : number->real}
                                  : std::nullopt);
            if (!cellOf(record, column).empty() && !(numbers.back() >= 0 && numbers.back() < 1e12))
                refuse(record, column, "Give a number from 0 up, or leave it empty");
        }
        return numbers;
    }

    [[noreturn]] void refuse(const KeptRow& record, std::size_t column, std::string remedy) const
    {
        fail(record.line, "cannot be " + quotedCell(record.cells.at(column)), std::move(remedy),
             m_reader.header().cells[column]);
    }

    void fill(Measurements& result, std::size_t column, Meaning meaning)
    {
        const auto numbers = numbersIn(column);
        const auto slot =
            static_cast<std::size_t>(std::ranges::find(result.queries, meaning.query) - result.queries.begin());
        if (meaning.query && slot == result.queries.size())
            return m_notes.push_back(quote(m_reader.header().cells[column]) +
                                     " was not used, since its query has no rate.");
        if (meaning.what == Reads::Utilization && std::ranges::max(numbers) > 1)
            meaning.unit = "%";
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            MeasuredRow& row = result.rows[index];
            const auto value = numbers[index]
                                   ? std::optional{*numbers[index] * unitSize(m_records[index], column, meaning)}
                                   : std::nullopt;
            if (meaning.what == Reads::Utilization && value > 1)
                refuse(m_records[index], column, "Give the busy share of all of a node's cores, up to 100%");
            if (meaning.what == Reads::Rate)
                row.rates[slot] = value.value_or(NAN);
            else if (meaning.what == Reads::Utilization)
                row.utilization = value;
            else if (value > 0)
                row.latencies[slot] = value;
        }
    }

    [[nodiscard]] double unitSize(const KeptRow& record, std::size_t column, const Meaning& meaning) const
    {
        const std::string_view own = split(record.cells.at(column)).second;
        const std::string unit = own.empty() ? meaning.unit : std::string{own};
        if (meaning.what == Reads::Latency) {
            if (const auto nanoseconds = parseQuantity('1' + unit, SettingType::TimeSpan))
                return *nanoseconds / 1e6;
        } else if (unit.empty() || unit == (meaning.what == Reads::Rate ? "/s" : "%")) {
            return unit == "%" ? 0.01 : 1;
        }
        constexpr std::array remedies{"Give requests a second, as a plain number", "Give a share, such as 45%",
                                      "Give a time, such as 2.5ms"};
        refuse(record, column, remedies.at(indexOf(meaning.what)));
    }

    std::string m_file;
    const Scenario& m_scenario;
    std::map<std::string, Meaning> m_vocabulary;
    TableReader m_reader;
    std::vector<KeptRow> m_records;
    std::map<std::size_t, ColumnTyper> m_typers;
    std::vector<std::string> m_notes;
};

} // namespace

Measurements readMeasurements(const std::filesystem::path& file, const Scenario& scenario)
{
    return MeasurementReader{file, scenario}.read();
}

} // namespace shardlab
