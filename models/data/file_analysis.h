#pragma once

#include "models/data/key_analysis.h"

namespace shardlab {

/// What to find out about a data file. Columns go by name; an empty name or path means none.
struct AnalysisRequest {
    std::filesystem::path file;
    ReadOptions reading;
    std::vector<std::string> keys; ///< Each is a column, or several with commas between them.
    std::vector<QueryShape> queries;
    std::string weightColumn;
    std::filesystem::path trace;
    std::string timeColumn;
    std::int64_t shards = KeyOptions().shards;
    std::stop_token stop;
    std::function<void(double)> progress;
};

struct FileAnalysis {
    DataProfile profile;
    KeyAnalysis ranking;
    std::int64_t shards = 0;
};

/// Profiles the file and ranks its keys. Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<FileAnalysis> analyzeFile(const AnalysisRequest& request);

} // namespace shardlab
