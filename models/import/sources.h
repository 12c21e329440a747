#pragma once

#include "models/data/profile.h"
#include "models/import/pg_stats.h"
#include "models/import/query_file.h"
#include "models/import/schema.h"

namespace shardlab {

/// In the order of SourceFile::content.
enum class SourceKind : std::uint8_t { Rows, Schema, Statistics, Queries };

/// One input of an import, read.
struct SourceFile {
    std::filesystem::path path;
    ReadOptions reading;
    std::variant<DataProfile, importing::Schema, std::vector<importing::TableStats>, QueryFile> content;

    [[nodiscard]] SourceKind kind() const { return static_cast<SourceKind>(content.index()); }
};

struct SourceRequest {
    std::filesystem::path path;
    std::optional<SourceKind> kind; ///< Without it, the file's content decides.
    ReadOptions reading;
};

/// Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<SourceFile> readSource(const SourceRequest& request, const std::stop_token& stop = {},
                                                   const std::function<void(double)>& progress = {});

} // namespace shardlab
