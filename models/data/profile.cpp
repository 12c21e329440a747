#include "models/data/profile.h"

#include "models/data/column_scan.h"
#include "models/data/key_order.h"
#include "models/data/row_keeper.h"
#include "models/data/scatter.h"
#include "models/data/table_reader.h"

#include <algorithm>

namespace shardlab {
namespace {

/// Of 16 bytes each: 350 MB for all tallies together, of which their sketches take at most 64 MB.
constexpr std::size_t allSlots = 22'000'000;
constexpr std::size_t allSketchSlots = 4'000'000;
constexpr std::size_t slotsForNames = 3'000; ///< What a tally's commonest values may take besides.
constexpr int maxPasses = 4;

struct CompoundScan {
    ColumnList columns;
    ValueTally tally;
};

bool isNearlyNumbers(const SampleColumn& column)
{
    std::size_t numbers = 0;
    std::size_t others = 0;
    for (std::size_t row = 0; column.type == ValueType::Text && row < column.cells.size(); ++row) {
        if (const auto& text = std::get<std::string>(column.values[column.cells[row]]); !text.empty())
            ++(looksNumeric(text) ? numbers : others);
    }
    return numbers > 50 * others;
}

/// Goes through the file once, and again for the counts that the first pass got wrong or had no room for.
class Profiler {
public:
    Profiler(const std::filesystem::path& file, const ProfileOptions& options) : m_file(file), m_options(options)
    {
        for (const ColumnList& columns : options.compounds) {
            m_profile.compounds.push_back({columns});
            m_compounds.emplace_back(CompoundScan{columns});
        }
    }

    std::optional<DataProfile> run() &&
    {
        for (m_pass = 0; m_pass == 0 || hasWork(); ++m_pass) {
            TableReader reader(m_file, m_options.reading);
            if (!read(reader))
                return std::nullopt;
            collect(reader);
        }
        m_profile.sample = m_spread.sample(m_profile.columns);
        if (!m_profile.sampleIsWhole())
            m_profile.runs = m_runs.sample(m_profile.columns);
        for (std::size_t index = 0; index < m_columns.size(); ++index) {
            ColumnProfile& column = m_profile.columns[index];
            column.monotonicity = KeyOrder(m_profile.sample, {index}).monotonicity();
            if (auto stray = m_columns[index].typer().strayCell();
                stray && !column.problem && isNearlyNumbers(m_profile.sample.columns[index])) {
                stray->origin = {m_file.string(), stray->origin.line, "column " + quotedCell(column.name)};
                m_profile.notes.push_back(*stray);
            }
        }
        return std::move(m_profile);
    }

private:
    [[nodiscard]] bool hasWork() const
    {
        return std::ranges::count(m_pending, true) > 0 ||
               std::ranges::any_of(m_compounds, &std::optional<CompoundScan>::has_value);
    }

    bool read(TableReader& reader)
    {
        TallyRoom room{.spareSlots = allSlots};
        std::int64_t rows = 0;
        const std::int64_t lastRow = m_pass > 0 ? m_profile.rows : m_options.firstRows.value_or(INT64_MAX);
        for (RowBatch batch; rows < lastRow && reader.next(batch); rows += std::ssize(batch.lines)) {
            if (m_options.stop.stop_requested())
                return false;
            // The bar starts afresh for a further pass, which few files need.
            if (m_options.progress)
                m_options.progress(reader.shareRead());
            while (m_columns.size() < batch.columns) {
                m_columns.emplace_back(reader.options(), rows);
                m_pending.push_back(true);
            }
            plan(room, rows, reader.shareRead());
            count(batch, room);
            if (m_pass == 0)
                keep(batch, rows);
        }
        if (m_columns.empty())
            reader.failEmpty();
        m_profile.rows = rows;
        std::vector<ColumnTyper*> typers;
        typers.reserve(m_columns.size());
        for (ColumnScan& column : m_columns)
            typers.push_back(&column.typer());
        ColumnTyper::agree(typers);
        return true;
    }

    /// A file that is plainly too long for exact counts is spared the effort.
    void plan(TallyRoom& room, std::int64_t rows, double shareRead) const
    {
        const double expected =
            m_pass > 0 ? static_cast<double>(m_profile.rows) : static_cast<double>(rows) / shareRead;
        const std::size_t tallies = std::max<std::size_t>(m_columns.size() + m_compounds.size(), 1);
        room.sketchSlots = std::clamp<std::size_t>(allSketchSlots / tallies, 2'048, 32'768);
        room.spareSlots =
            std::min(room.spareSlots, allSlots - std::min(allSlots, tallies * (room.sketchSlots + slotsForNames)));
        room.rowsToCome = std::min<double>(1.05 * expected, exactRows) - static_cast<double>(rows);
        if (rows > exactRows || expected > (m_pass > 0 ? 1.0 : 1.3) * exactRows)
            room.spareSlots = 0;
    }

    void count(const RowBatch& batch, TallyRoom& room)
    {
        for (std::size_t index = 0; index < batch.columns; ++index) {
            if (m_pending[index])
                m_columns[index].add(batch, index, room);
        }
        for (auto& compound : m_compounds) {
            if (compound)
                countCompound(*compound, batch, room);
        }
    }

    void countCompound(CompoundScan& compound, const RowBatch& batch, TallyRoom& room)
    {
        m_codes.assign(batch.rows(), ValueTally::emptyCode);
        for (const std::size_t index : compound.columns) {
            if (index < batch.columns && !m_pending[index])
                m_columns[index].encode(batch, index);
            for (std::size_t row = 0; row < m_codes.size(); ++row) {
                const std::uint64_t part =
                    index < batch.columns ? m_columns[index].codes()[row] : ValueTally::emptyCode;
                m_codes[row] = scattered(m_codes[row]) - scattered(ValueTally::emptyCode) + part;
            }
        }
        const auto partsAt = [&](std::size_t row) {
            std::vector<Value> parts;
            for (const std::size_t index : compound.columns)
                parts.push_back(index < batch.columns ? m_columns[index].valueOf(batch.cell(row, index)) : Value(""));
            return parts;
        };
        compound.tally.add(m_codes, partsAt, room);
    }

    void keep(const RowBatch& batch, std::int64_t rowsBefore)
    {
        const std::int64_t end = rowsBefore + std::ssize(batch.lines);
        for (std::int64_t number = rowsBefore; number < end; ++number)
            m_spread.offer(batch.row(number - rowsBefore), number);
        for (std::int64_t number = rowsBefore; number < end;) {
            const std::int64_t run = number / runRows;
            number = m_runs.offer(batch.row(number - rowsBefore), run) ? number + 1 : (run + 1) * runRows;
        }
        for (std::size_t row = 0; row < batch.rows() && m_profile.preview.size() < m_options.previewRows; ++row)
            m_profile.preview.emplace_back(batch.row(row).begin(), batch.row(row).end());
    }

    [[nodiscard]] bool deservesAnotherPass(const ValueCounts& counts) const
    {
        return !counts.exact() && m_profile.rows <= exactRows && m_pass + 1 < maxPasses;
    }

    void collect(const TableReader& reader)
    {
        m_profile.notes = reader.notes();
        m_profile.columns.resize(m_columns.size());
        for (auto& row : m_profile.preview)
            row.resize(m_columns.size());
        for (std::size_t index = 0; index < m_compounds.size(); ++index) {
            auto& compound = m_compounds[index];
            if (!compound)
                continue;
            const ValueCounts& counts = m_profile.compounds[index].counts = compound->tally.counts();
            compound->tally = {};
            if (!deservesAnotherPass(counts) && std::ranges::none_of(compound->columns, [this](std::size_t part) {
                    return m_columns.at(part).miscounted();
                }))
                compound.reset();
        }
        for (std::size_t index = 0; index < m_columns.size(); ++index) {
            if (!m_pending[index])
                continue;
            ColumnProfile& column = m_profile.columns[index] = m_columns[index].profile();
            column.name = reader.header().cells[index];
            column.problem = reader.located(index, column.problem);
            m_pending[index] = m_columns[index].miscounted() || deservesAnotherPass(column.counts);
            m_columns[index].rewind();
        }
    }

    const std::filesystem::path& m_file;
    const ProfileOptions& m_options;
    DataProfile m_profile;
    int m_pass = 0;
    std::vector<ColumnScan> m_columns;
    std::vector<bool> m_pending;                          ///< For each column, whether this pass counts it.
    std::vector<std::optional<CompoundScan>> m_compounds; ///< Nothing for those that are done.
    std::vector<std::uint64_t> m_codes;
    RowKeeper m_spread{1'000'000, 150'000, 500};
    RowKeeper m_runs{0, 40'000, 2 * runRows};
};

double meanWidthOf(const SampleColumn& column, const KeyOrder& order)
{
    double bytes = 0;
    for (std::size_t rank = 0; rank < order.sizes().size(); ++rank)
        bytes += order.sizes()[rank] * static_cast<double>(formatValue(column.values[rank], column.type).size());
    return bytes / static_cast<double>(column.cells.size());
}

} // namespace

double DataProfile::meanRowBytes() const
{
    double bytes = 0;
    for (const ColumnProfile& column : columns)
        bytes += column.meanWidth;
    return bytes;
}

std::string DataProfile::describe(const ColumnList& key, const std::vector<Value>& parts) const
{
    std::string text;
    if (std::ranges::all_of(parts, isEmpty))
        return text;
    for (std::size_t part = 0; part < key.size(); ++part)
        text += (part > 0 ? ", " : "") + formatValue(parts[part], columns[key[part]].type);
    return text;
}

std::optional<DataProfile> profileFile(const std::filesystem::path& file, const ProfileOptions& options)
{
    return Profiler(file, options).run();
}

DataProfile profileSample(Sample sample)
{
    DataProfile profile{.rows = sample.rows, .sample = std::move(sample)};
    for (std::size_t index = 0; index < profile.sample.columns.size(); ++index) {
        const SampleColumn& column = profile.sample.columns[index];
        const KeyOrder order(profile.sample, {index});
        const std::size_t firstFilled = column.values.size() > 1 && isEmpty(column.values.front()) ? 1 : 0;
        profile.columns.push_back({.name = column.name,
                                   .type = column.type,
                                   .problem = column.problem,
                                   .format = {column.type},
                                   .counts = order.counts(),
                                   .lowest = column.values[firstFilled],
                                   .highest = column.values.back(),
                                   .monotonicity = order.monotonicity(),
                                   .meanWidth = meanWidthOf(column, order)});
    }
    return profile;
}

} // namespace shardlab
