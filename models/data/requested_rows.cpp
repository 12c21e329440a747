#include "models/data/requested_rows.h"

#include "models/core/format.h"
#include "models/data/cell.h"
#include "models/data/key_candidates.h"
#include "models/data/key_order.h"
#include "models/data/row_keeper.h"
#include "models/data/table_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace shardlab {
namespace {

/// Calls `visit(value, row, line)` with the value of one column in each row. False if it was stopped.
template <class Visit>
bool visitRows(const std::filesystem::path& file, const DataProfile& profile, std::size_t column,
               const ProfileOptions& options, Visit visit)
{
    TableReader reader(file, options.reading);
    for (RowBatch batch; !options.stop.stop_requested() && reader.next(batch);) {
        if (options.progress)
            options.progress(reader.shareRead());
        for (std::size_t row = 0; column < batch.columns && row < batch.rows(); ++row)
            visit(profile.columns[column].format.read(abridged(batch.cell(row, column))), batch.row(row),
                  batch.lines[row]);
    }
    return !options.stop.stop_requested();
}

template <class Weigh>
std::optional<RequestedRows> weighRows(const std::filesystem::path& file, const DataProfile& profile,
                                       std::size_t column, const ProfileOptions& options, Weigh weigh)
{
    RowKeeper keeper(1'000'000, 300'000, 250);
    const auto offer = [&](const Value& value, CellSpan row, int line) { keeper.offer(row, line, weigh(value, line)); };
    if (!visitRows(file, profile, column, options, offer))
        return std::nullopt;
    return RequestedRows{keeper.sample(profile.columns), keeper.weights()};
}

/// Its index in the table, and in the trace.
std::pair<std::size_t, std::size_t> sharedColumn(const DataProfile& profile, const std::filesystem::path& trace,
                                                 const Record& header)
{
    std::optional<std::pair<std::size_t, std::size_t>> best;
    for (std::size_t index = 0; index < profile.columns.size(); ++index) {
        const ColumnProfile& column = profile.columns[index];
        const auto found = std::ranges::find(header.cells, column.name);
        if (found != header.cells.end() && (column.type == ValueType::Integer || column.type == ValueType::Text) &&
            (!best || column.counts.distinct > profile.columns[best->first].counts.distinct))
            best = {index, found - header.cells.begin()};
    }
    if (!best) {
        throw InputError({trace.string(), header.line}, "the trace shares no column of identifiers with the table",
                         "Name the column that holds each request's key as the table names it");
    }
    return *best;
}

} // namespace

std::optional<RequestedRows> rowsByWeight(const std::filesystem::path& file, const DataProfile& profile,
                                          std::size_t column, const ProfileOptions& options)
{
    const ColumnProfile& weights = profile.columns[column];
    requireSound(weights);
    const auto refuse = [&](int line, const char* problem) {
        throw InputError({file.string(), line, "column " + quotedCell(weights.name)}, problem,
                         "Name a column that gives each row's number of requests");
    };
    if (weights.type != ValueType::Integer && weights.type != ValueType::Decimal)
        refuse(0, "weights must be numbers");
    auto rows = weighRows(file, profile, column, options, [&](const Value& value, int line) {
        const std::int64_t number = isEmpty(value) ? 0 : std::get<std::int64_t>(value);
        if (number < 0)
            refuse(line, "a weight cannot be negative");
        return weights.type == ValueType::Decimal ? decodeDecimal(number) : static_cast<double>(number);
    });
    if (rows && rows->weights.empty())
        refuse(0, "every weight is zero");
    return rows;
}

std::optional<RequestedRows> rowsByTrace(const std::filesystem::path& file, DataProfile& profile,
                                         const std::filesystem::path& trace, const ProfileOptions& options)
{
    TableReader reader(trace);
    const auto [column, inTrace] = sharedColumn(profile, trace, reader.header());
    const ColumnProfile& shared = profile.columns[column];
    requireSound(shared);

    struct Demand {
        double requests = 0;
        double rows = 0;
    };
    std::unordered_map<std::size_t, Demand> demands; // By the hash of a value, which keeps long ones small.
    const std::hash<Value> hash;
    std::int64_t requests = 0;
    for (Record request; requests < maxTraceRequests && reader.next(request); ++requests) {
        if (const Value value = shared.format.read(abridged(request.cells[inTrace])); !isEmpty(value))
            ++demands[hash(value)].requests;
    }
    double matched = 0;
    const auto countRow = [&](const Value& value, CellSpan, int) {
        if (const auto found = demands.find(hash(value)); found != demands.end() && ++found->second.rows == 1)
            matched += found->second.requests;
    };
    if (!visitRows(file, profile, column, options, countRow))
        return std::nullopt;
    if (matched == 0) {
        throw InputError({trace.string(), 0, "column " + quotedCell(shared.name)},
                         "no request names a row of the table", "Give a trace of this table");
    }
    profile.notes.push_back({{trace.string()},
                             fmt::format("{} of {} {} match rows by {}, and give the traffic",
                                         formatShare(matched / static_cast<double>(requests)),
                                         requests == maxTraceRequests ? "the first" : "the",
                                         counted(requests, "request"), quotedCell(shared.name))});
    return weighRows(file, profile, column, options, [&](const Value& value, int) {
        const auto found = demands.find(hash(value));
        return found == demands.end() ? 0 : found->second.requests / found->second.rows;
    });
}

} // namespace shardlab
