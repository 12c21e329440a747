#include "models/data/file_analysis.h"

#include "models/data/cell.h"
#include "models/data/key_reasons.h"
#include "models/data/requested_rows.h"
#include "models/data/table_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shardlab {
namespace {

/// The start of a file, which chooses the compounds to count in all of it.
constexpr std::int64_t cellsOfFirstLook = 30'000;

class ColumnNames {
public:
    explicit ColumnNames(const AnalysisRequest& request) : m_file(request.file.string())
    {
        TableReader reader(request.file, request.reading);
        m_names = reader.header().cells;
        m_notes = reader.notes();
        // In JSON Lines, a field may first appear far down.
        std::vector<std::string> wanted = request.keys;
        wanted.insert(wanted.end(), {request.weightColumn, request.timeColumn});
        const auto known = [this](const std::string& text) {
            return text.empty() ||
                   std::ranges::all_of(split(text), [this](const std::string& name) { return has(name); });
        };
        for (RowBatch batch; reader.mayGainColumns() && !std::ranges::all_of(wanted, known) && reader.next(batch);)
            m_names = reader.header().cells;
    }

    [[nodiscard]] std::int64_t count() const { return std::ssize(m_names); }

    [[nodiscard]] std::size_t column(const std::string& name) const
    {
        if (has(name))
            return std::ranges::find(m_names, name) - m_names.begin();
        constexpr std::size_t mostListed = 20;
        std::string listed;
        for (std::size_t index = 0; index < std::min(m_names.size(), mostListed); ++index)
            listed += (index > 0 ? ", " : "") + quotedCell(m_names[index]);
        std::vector<Diagnostic> diagnostics{
            {{m_file},
             "there is no column " + quotedCell(name),
             "The columns are " + listed + (m_names.size() > mostListed ? " and more" : "")}};
        diagnostics.insert(diagnostics.end(), m_notes.begin(), m_notes.end());
        throw InputError(diagnostics);
    }

    [[nodiscard]] ColumnList key(const std::string& text) const
    {
        ColumnList columns;
        for (const std::string& name : split(text)) {
            if (std::ranges::count(columns, column(name)) > 0)
                throw InputError({m_file}, quotedCell(name) + " is in the key twice", "Remove one of the two");
            columns.push_back(column(name));
        }
        return columns;
    }

private:
    [[nodiscard]] bool has(const std::string& name) const { return std::ranges::count(m_names, name) > 0; }

    /// A column's own name may hold a comma.
    [[nodiscard]] std::vector<std::string> split(const std::string& text) const
    {
        const std::size_t comma = text.find(',');
        if (comma == std::string::npos || has(text))
            return {text};
        std::vector<std::string> names =
            split(text.substr(std::min(text.find_first_not_of(' ', comma + 1), text.size())));
        names.insert(names.begin(), text.substr(0, comma));
        return names;
    }

    std::string m_file;
    std::vector<std::string> m_names;
    std::vector<Diagnostic> m_notes;
};

/// A file sorted by something else than time shows rises and moments that the table does not have.
void noteOrder(DataProfile& profile, const std::filesystem::path& file)
{
    const auto isTime = [](const ColumnProfile& column) {
        return column.type == ValueType::Time && !column.problem && column.counts.distinct > 1;
    };
    const auto time = std::ranges::find_if(profile.columns, isTime);
    if (time != profile.columns.end() && std::ranges::none_of(profile.columns, [&](const ColumnProfile& column) {
            return isTime(column) && std::abs(column.monotonicity) >= monotonicAbove;
        })) {
        profile.notes.push_back(
            {{file.string()},
             fmt::format("rows are taken to have been written in the file's order, which {} does not follow",
                         quotedCell(time->name)),
             "If a column tells when they were written, name it with --time"});
    }
}

} // namespace

std::optional<FileAnalysis> analyzeFile(const AnalysisRequest& request)
{
    const ColumnNames names(request);
    KeyOptions keys{.queries = request.queries, .shards = request.shards};
    ProfileOptions options{.reading = request.reading, .previewRows = 0, .stop = request.stop};
    for (const std::string& text : request.keys) {
        const ColumnList key = names.key(text);
        if (std::ranges::count(keys.keys, key) > 0)
            continue;
        keys.keys.push_back(key);
        if (key.size() > 1)
            options.compounds.push_back(key);
    }
    if (!request.timeColumn.empty())
        keys.timeColumn = names.column(request.timeColumn);
    const auto weights =
        request.weightColumn.empty() ? std::nullopt : std::optional(names.column(request.weightColumn));

    if (keys.keys.empty()) {
        ProfileOptions firstLook = options;
        firstLook.firstRows = cellsOfFirstLook / std::max<std::int64_t>(names.count(), 1);
        if (const auto start = profileFile(request.file, firstLook))
            options.compounds = promisingCompounds(*start, request.queries);
    }
    options.progress = request.progress;
    auto profile = profileFile(request.file, options);
    if (!profile)
        return std::nullopt;
    if (!keys.timeColumn)
        noteOrder(*profile, request.file);
    if (weights)
        keys.traffic = rowsByWeight(request.file, *profile, *weights, options);
    else if (!request.trace.empty())
        keys.traffic = rowsByTrace(request.file, *profile, request.trace, options);
    if (request.stop.stop_requested())
        return std::nullopt;

    KeyAnalysis ranking = analyzeKeys(*profile, keys);
    if (ranking.keys.empty())
        throw InputError(ranking.setAside);
    return FileAnalysis{std::move(*profile), std::move(ranking), request.shards};
}

} // namespace shardlab
