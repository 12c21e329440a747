#pragma once

#include "models/import/marked_text.h"
#include "models/import/proposals.h"

namespace shardlab::importing {

/// The cluster that the designs run on, and the load that they meet.
struct Rig {
    std::string nodeType;
    Marked nodes;
    Marked rate;
    double seconds = 1;
};

/// All that a scenario is written from.
struct Blueprint {
    std::vector<std::string> sources; ///< The names of the files.
    Catalog catalog;
    const QueryFile* queryFile = nullptr;
    std::vector<PlannedQuery> queries;
    double callsLeftOut = 0; ///< Of statements that were too rare for a query. They count in the rate.
    std::vector<Proposal> designs;
    Rig rig;
};

[[nodiscard]] std::string scenarioText(const Blueprint& blueprint, const ImportOptions& options);

void writeTable(MarkedText& out, const Catalog& catalog, std::size_t index, const std::filesystem::path& scenarioFile);

} // namespace shardlab::importing
