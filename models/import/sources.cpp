#include "models/import/sources.h"

#include "models/data/line_reader.h"
#include "models/import/names.h"
#include "models/import/sql_tokens.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace shardlab {
namespace {

constexpr std::size_t previewRows = 50;

/// By its name, or by how it starts. A header such as "update,delete" or "Select Date" is no statement.
bool isSql(const std::filesystem::path& file)
{
    if (importing::hasExtension(file, "sql") || importing::hasExtension(file, "ddl"))
        return true;
    if (importing::hasExtension(file, "csv") || importing::hasExtension(file, "tsv"))
        return false;
    static constexpr std::array<std::string_view, 11> openings{"--\n",    "-- ",         "/*",           "\\restrict ",
                                                               "select ", "select\n",    "create table", "insert into ",
                                                               "update ", "delete from", "begin;"};
    LineReader lines{file};
    auto line = lines.next();
    while (line == "\n")
        line = lines.next();
    const std::string start = sql::lowered(line.value_or(""));
    return std::ranges::any_of(openings, [&start](std::string_view opening) { return start.starts_with(opening); });
}

void checkReadable(const std::filesystem::path& file)
{
    std::error_code leftToTheReader;
    if (exists(file, leftToTheReader) && !is_regular_file(file, leftToTheReader)) {
        throw InputError({file.string()}, is_directory(file, leftToTheReader) ? "is a folder" : "is not a plain file",
                         "Name the files themselves; each is read more than once");
    }
    std::string magic(5, '\0');
    if (std::ifstream{file, std::ios::binary}.read(magic.data(), std::ssize(magic)) && magic == "PGDMP") {
        throw InputError({file.string()}, "is an archive of pg_dump, not SQL",
                         "Turn it into SQL with pg_restore --schema-only -f schema.sql");
    }
}

SourceKind kindOf(const std::filesystem::path& file)
{
    if (isSql(file))
        return importing::createsTables(file) ? SourceKind::Schema : SourceKind::Queries;
    if (importing::isStatsExport(file))
        return SourceKind::Statistics;
    return isStatementsExport(file) ? SourceKind::Queries : SourceKind::Rows;
}

} // namespace

std::optional<SourceFile> readSource(const SourceRequest& request, const std::stop_token& stop,
                                     const std::function<void(double)>& progress)
{
    const std::filesystem::path& file = request.path;
    checkReadable(file);
    SourceFile source{file, request.reading};
    switch (request.kind ? *request.kind : kindOf(file)) {
    case SourceKind::Schema: source.content = importing::readSchema(file, stop); break;
    case SourceKind::Statistics: source.content = importing::readStats(file); break;
    case SourceKind::Queries: source.content = readQueryFile(file, stop); break;
    case SourceKind::Rows:
        if (auto profile = profileFile(
                file, {.reading = request.reading, .previewRows = previewRows, .stop = stop, .progress = progress}))
            source.content = std::move(*profile);
    }
    return stop.stop_requested() ? std::nullopt : std::optional{std::move(source)};
}

} // namespace shardlab
