#include "models/data/sample.h"

#include "models/core/format.h"
#include "models/data/column_builder.h"
#include "models/data/table_reader.h"

#include <fmt/core.h>

#include <utility>

namespace shardlab {
namespace {

[[noreturn]] void failTooLarge(const std::filesystem::path& file, const std::string& size)
{
    throw InputError({.file = file.string()},
                     fmt::format("the file {} past the limit of {} for a sample", size, formatBytes({maxSampleBytes})),
                     "Export fewer rows or columns, and give the table's true size as `rows`");
}

struct GrowingColumn {
    ColumnTyper typer;
    ColumnBuilder builder;
};

} // namespace

Sample readSample(const std::filesystem::path& file)
{
    return readSample(file, {});
}

Sample readSample(const std::filesystem::path& file, const ReadOptions& options)
{
    std::error_code error;
    if (const std::uintmax_t size = std::filesystem::file_size(file, error); !error && size > maxSampleBytes)
        failTooLarge(file, "has " + formatBytes({static_cast<double>(size)}) + ",");

    TableReader reader(file, options);
    std::vector<GrowingColumn> columns;
    std::vector<std::int64_t> numbers;
    std::size_t rows = 0;
    std::uintmax_t bytes = 0;
    for (RowBatch batch; reader.next(batch); rows += batch.rows()) {
        // Columns that appear late are empty in the rows above.
        bytes += rows * (batch.columns - columns.size());
        for (const std::string_view cell : batch.cells)
            bytes += cell.size() + 1;
        if (bytes > maxSampleBytes)
            failTooLarge(file, "unpacks to a table");
        columns.resize(batch.columns, {ColumnTyper(reader.options())});
        for (std::size_t index = 0; index < columns.size(); ++index) {
            auto& [typer, builder] = columns[index];
            while (builder.rows() < rows)
                builder.add({});
            for (std::size_t row = 0; row < batch.rows(); ++row)
                builder.add(batch.cell(row, index));
            typer.see(batch, index, numbers);
        }
    }
    if (columns.empty())
        reader.failEmpty();

    std::vector<ColumnTyper*> typers;
    typers.reserve(columns.size());
    for (GrowingColumn& column : columns)
        typers.push_back(&column.typer);
    ColumnTyper::agree(typers);

    Sample sample{static_cast<std::int64_t>(rows)};
    for (std::size_t index = 0; index < columns.size(); ++index) {
        auto& [typer, builder] = columns[index];
        SampleColumn& column = sample.columns.emplace_back(std::move(builder).finish(typer.format()));
        column.name = reader.header().cells[index];
        column.problem = reader.located(index, typer.problem());
    }
    return sample;
}

} // namespace shardlab
